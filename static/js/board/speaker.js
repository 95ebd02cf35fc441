// Sounds steps if the reader wants that. The sounds are fetched only once the browser would allow them.

/** @import { Step } from "../protocol.js" */

import { pref } from "../prefs.js";

/** @type {AudioContext | undefined} */
let audio;
/** @type {typeof import("./sound.js") | undefined} */
let sounds;

/** An iPhone lets sound start only within the tap itself, and stops it again when the page is hidden. */
function wake() {
  if (pref("sound") !== "on" || !("AudioContext" in window)) return;
  if (!audio) {
    import("./sound.js").then((loaded) => {
      sounds = loaded;
    }, console.warn);
  }
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(console.warn);
}

for (const type of ["pointerup", "touchend", "click", "keydown"]) addEventListener(type, wake, true);

/**
 * @param {Step} step
 * @param {number} duration
 */
export function playSound(step, duration) {
  // Notes given to a sleeping context would all sound at once when it wakes.
  if (audio?.state === "running" && pref("sound") === "on") sounds?.sound(audio, step, duration);
}
