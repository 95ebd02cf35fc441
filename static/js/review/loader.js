/** @import { Verdict } from "../protocol.js" */

import { errorCode, fetchReviewPage } from "../api.js";
import { retryDelay } from "../retry.js";

/** Faults that pass by themselves. */
const PASSING = ["rate_limited", "busy", "stopping", "store_unavailable", "unreachable"];

/** Fetches a game's review page by page, and carries on from where it stopped. Nothing here draws. */
export class ReviewLoader {
  /** @type {Verdict[]} in order. A move that the server cannot judge is missing, so an index is not a `ply` */
  verdicts = [];
  /** @type {number | null} how many moves the game has, once known */
  total = null;
  /** @type {number | null} the first move not judged yet, or null at the end */
  next = 0;
  /** Whether the last request failed and will be repeated. */
  waiting = false;
  /** @type {string | null} the code of a fault that stopped the loading */
  problem = null;
  #id;
  #game;
  #onChange;
  #wanted = false;
  #running = false;

  /**
   * @param {string} id
   * @param {number} game its number in the room
   * @param {() => void} onChange
   */
  constructor(id, game, onChange) {
    this.#game = game;
    this.#id = id;
    this.#onChange = onChange;
  }

  start() {
    this.#wanted = true;
    this.problem = null;
    this.#onChange();
    if (!this.#running) this.#run();
  }

  /** Asks for no more pages. One that is on its way is kept. */
  stop() {
    this.#wanted = false;
  }

  async #run() {
    this.#running = true;
    let failures = 0;
    while (this.#wanted && this.next !== null && !this.problem) {
      await this.#load(this.next);
      this.#onChange();
      if (this.waiting) await new Promise((resolve) => setTimeout(resolve, retryDelay(failures++)));
      else failures = 0;
    }
    this.#running = false;
  }

  /** @param {number} from */
  async #load(from) {
    try {
      const { total, next, plies } = await fetchReviewPage(this.#id, this.#game, from);
      this.verdicts.push(...plies);
      this.total = total;
      this.next = next;
      this.waiting = false;
    } catch (error) {
      const code = errorCode(error);
      this.waiting = PASSING.includes(code);
      if (!this.waiting) this.problem = code;
    }
  }
}
