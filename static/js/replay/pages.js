/** @import { Board, HistoryPage, ListedMove, PlayedMove } from "../protocol.js" */

/**
 * @typedef {object} Source a game to replay
 * @property {ListedMove[]} moves all of them. More may be added, but none changed
 * @property {(from: number, count: number) => Promise<HistoryPage>} load
 */

/** A long relay has hundreds of steps, so a page of few moves is already large. */
const PAGE_MOVES = 20;
const MOST_PAGES = 12;

/** A game's boards and steps, fetched a page at a time. */
export class Pages {
  #source;
  /** @type {Map<number, {count: number, page: Promise<HistoryPage>}>} by first move, the last used last */
  #kept = new Map();

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
  }

  /**
   * @param {number} number of a move, from 1; 0 for the start
   * @returns {Promise<{before: Board, ply: PlayedMove | null}>}
   */
  async get(number) {
    const index = Math.max(0, number - 1);
    const from = index - (index % PAGE_MOVES);
    const { board, plies } = await this.#page(from, number - from);
    if (number === 0) return { before: board, ply: null };
    const ply = plies[index - from];
    if (!ply) throw new Error(`The game has no move ${number}`);
    return { before: plies[index - from - 1]?.board ?? board, ply };
  }

  /**
   * @param {number} from
   * @param {number} needed how many of its moves. The last page of a game in play may have been fetched with fewer
   */
  #page(from, needed) {
    let entry = this.#kept.get(from);
    if (!entry || entry.count < needed) {
      const count = Math.min(PAGE_MOVES, this.#source.moves.length - from);
      entry = { count, page: this.#source.load(from, PAGE_MOVES) };
      entry.page.catch(() => this.#kept.delete(from));
    }
    this.#kept.delete(from);
    this.#kept.set(from, entry);
    const [oldest] = this.#kept.keys();
    if (this.#kept.size > MOST_PAGES) this.#kept.delete(oldest);
    return entry.page;
  }
}
