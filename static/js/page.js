import { restore, startBackup } from "../kept/backup.ts";
import { allKept, openKeeper } from "../kept/keeper.ts";
import { fetchTexts } from "../words/texts.ts";
import { followBack } from "./back.js";
import { rankedLanguages } from "./language.js";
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
  openKeeper();
  if (allKept().size === 0 && (await window.booted.cookies)) await restore();
  startBackup();
  followBack();
  stopTapsFallingThrough();
  watchPref("theme", applyTheme);
  darkDevice.addEventListener("change", applyTheme);
  const [language] = rankedLanguages();
  addTexts(language, await (language === window.booted.language ? window.booted.texts : fetchTexts(language)));
  fillMasthead();
  await show();
}
