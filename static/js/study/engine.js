/** @import { Boards } from "../moves/boards.js" */
/** @import { ScoredMove, Scores } from "../protocol.js" */

import { request } from "../api.js";

const MOST_KEPT = 500;

/** What each move of a position is worth. It asks about one position at a time, so that stepping on queues nothing. */
export class Engine {
  /** @type {Map<number, ScoredMove[]>} by node, the best first */
  scores = new Map();
  /** @type {{id: number, error: unknown} | null} */
  failure = null;
  #boards;
  #onChange;
  #isBusy = false;

  /**
   * @param {Boards} boards
   * @param {() => void} onChange
   */
  constructor(boards, onChange) {
    this.#boards = boards;
    this.#onChange = onChange;
  }

  /** @param {number} id */
  async ask(id) {
    if (this.#isBusy || this.scores.has(id) || this.failure?.id === id) return;
    [this.#isBusy, this.failure] = [true, null];
    try {
      /** @type {Scores} */
      const { moves } = await request("analysis", await this.#boards.requestFor(id));
      if (this.scores.size >= MOST_KEPT) this.scores.clear();
      this.scores.set(id, moves);
    } catch (error) {
      this.failure = { id, error };
    }
    this.#isBusy = false;
    this.#onChange();
  }
}
