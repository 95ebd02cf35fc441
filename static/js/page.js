import { followBack } from "./back.js";
import { fillMasthead } from "./masthead.js";
import { applyTheme, darkDevice, watchPref } from "./prefs.js";
import { stopTapsFallingThrough } from "./taps.js";
import { addTexts } from "./texts.js";

/**
 * What every page does first: the theme, the reader's language and the masthead.
 * @param {() => unknown} show the page's own part. It is not called in a browser that is too old
 */
export async function startPage(show) {
  if (!window.booted) return;
  followBack();
  stopTapsFallingThrough();
  watchPref("theme", applyTheme);
  darkDevice.addEventListener("change", applyTheme);
  addTexts(window.booted.language, await window.booted.texts);
  fillMasthead();
  await show();
}
