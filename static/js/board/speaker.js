// Sounds steps if the reader wants that. The sounds are fetched only once the browser would allow them.

/** @import { Step } from "../protocol.js" */

import { pref } from "../prefs.js";

/** @type {AudioContext | undefined} */
let audio;
/** @type {typeof import("./sound.js") | undefined} */
let sounds;

/** Long enough after the page has loaded not to hold up its first view. */
const PREPARE_MS = 500;

/** Opening the audio device takes a slow phone a fifth of a second, which the first move must not wait for. */
function prepare() {
  if (pref("sound") === "on" && "AudioContext" in window) audio ??= new AudioContext();
}

/** An iPhone lets sound start only within the tap itself, and stops it again when the page is hidden. */
function wake() {
  prepare();
  if (!audio || pref("sound") !== "on") return;
  if (!sounds) {
    import("./sound.js").then((loaded) => {
      sounds = loaded;
    }, console.warn);
  }
  if (audio.state !== "running") audio.resume().catch(console.warn);
}

setTimeout(prepare, PREPARE_MS);
for (const type of ["pointerup", "touchend", "click", "keydown"]) addEventListener(type, wake, true);

/**
 * @param {Step} step
 * @param {number} duration
 */
export function playSound(step, duration) {
  // Notes given to a sleeping context would all sound at once when it wakes.
  if (audio?.state === "running" && pref("sound") === "on") sounds?.sound(audio, step, duration);
}
