/** @import { Side } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { el, setAttributes, setText } from "../dom.js";
import { isComputer } from "../words/voice.js";

const LOW_MS = 20_000;
const TICK_MS = 200;

/** @param {number} ms rounded up, so that 0:00 means that no time is left */
function digits(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** One side's time. At zero it only waits: the server decides who has lost. */
export class ClockFace {
  #timer = 0;
  element = el("span", { class: "clock", role: "timer" });

  /**
   * @param {Session} session
   * @param {Side} side
   */
  render(session, side) {
    clearTimeout(this.#timer);
    const { clock, heardAt, lostAt } = session;
    this.element.hidden = !clock || isComputer(side, session);
    if (!clock) return;
    const running = clock.running === side;
    const spent = running ? Math.max(0, (lostAt ?? performance.now()) - heardAt - clock.starts_in_ms) : 0;
    const left = Math.max(0, clock.left_ms[side] - spent);
    setText(this.element, digits(left));
    setAttributes(this.element, { "data-running": running, "data-low": left < LOW_MS });
    if (running && left > 0 && lostAt === null) this.#timer = setTimeout(() => this.render(session, side), TICK_MS);
  }
}
