/** @import { Step } from "../protocol.js" */

import { pref } from "../prefs.js";

/** Sounds steps if the reader wants that, and fetches the sounds only once the browser would allow them. */
export class Speaker {
  /** @type {((step: Step, duration: number) => void) | null} */
  #sound = null;
  #asked = false;

  constructor() {
    for (const type of ["click", "keydown"]) document.addEventListener(type, () => this.#load());
  }

  /**
   * @param {Step} step
   * @param {number} duration
   */
  play(step, duration) {
    if (pref("sound") === "on") this.#sound?.(step, duration);
  }

  async #load() {
    if (this.#asked || pref("sound") !== "on") return;
    this.#asked = true;
    try {
      this.#sound = (await import("./sound.js")).sound;
    } catch (error) {
      console.warn(error);
    }
  }
}
