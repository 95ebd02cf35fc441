/** @import { Side } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { digits, timeLeft } from "../clocks.js";
import { el, setAttributes, setText } from "../dom.js";
import { isComputer } from "../words/voice.js";

const LOW_MS = 20_000;
const TICK_MS = 200;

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
    const left = timeLeft(clock, side, (lostAt ?? performance.now()) - heardAt);
    setText(this.element, digits(left));
    setAttributes(this.element, { "data-running": running, "data-low": left < LOW_MS });
    if (running && left > 0 && lostAt === null) this.#timer = setTimeout(() => this.render(session, side), TICK_MS);
  }
}
