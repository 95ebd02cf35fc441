import { rankedLanguages } from "./language.js";
import { fillMasthead } from "./masthead.js";
import { pref, watchPref } from "./prefs.js";
import { loadTexts } from "./texts.js";

const darkDevice = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  const root = document.documentElement;
  const automatic = darkDevice.matches ? "dark" : "light";
  root.dataset.theme = pref("theme") === "auto" ? automatic : pref("theme");
  const ground = getComputedStyle(root).getPropertyValue("--page");
  document.querySelector('meta[name="theme-color"]')?.setAttribute("content", ground);
}

/** What every page does first: the theme, the reader's language and the masthead. */
export async function startPage() {
  applyTheme();
  watchPref("theme", applyTheme);
  darkDevice.addEventListener("change", applyTheme);
  await loadTexts(rankedLanguages()[0]);
  fillMasthead();
}
