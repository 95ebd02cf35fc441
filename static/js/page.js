import { fillMasthead } from "./masthead.js";
import { chosenTheme, darkDevice, watchPref } from "./prefs.js";
import { addTexts } from "./texts.js";

function applyTheme() {
  const root = document.documentElement;
  root.dataset.theme = chosenTheme();
  const ground = getComputedStyle(root).getPropertyValue("--page");
  document.querySelector('meta[name="theme-color"]')?.setAttribute("content", ground);
}

/**
 * What every page does first: the theme, the reader's language and the masthead.
 * @param {() => unknown} show the page's own part. It is not called in a browser that is too old
 */
export async function startPage(show) {
  if (!window.booted) return;
  applyTheme();
  watchPref("theme", applyTheme);
  darkDevice.addEventListener("change", applyTheme);
  addTexts(window.booted.language, await window.booted.texts);
  fillMasthead();
  await show();
}
