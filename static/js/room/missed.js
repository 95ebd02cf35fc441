/** @import { State } from "../protocol.js" */

import { readStored, store } from "../storage.js";

/** @typedef {[room: string, game: number, ply: number]} Seen */

const MOST_ROOMS = 30;

/** @returns {Seen[]} the last shown first */
function seenRooms() {
  try {
    /** @type {Seen[]} */
    const rooms = JSON.parse(readStored("seen") ?? "[]");
    return rooms.filter(([, game, ply]) => Number.isInteger(game) && Number.isInteger(ply) && ply >= 0);
  } catch {
    return [];
  }
}

/** Which of a game's moves were made while this device was not showing it. */
export class Missed {
  /** @type {number | null} where a run of missed moves starts, until the reader has dealt with it */
  from = null;
  #id;
  /** @type {Seen | undefined} */
  #seen;

  /** @param {string} id the room's */
  constructor(id) {
    this.#id = id;
    this.#seen = seenRooms().find(([room]) => room === id);
  }

  /**
   * Notes the board that the reader now sees.
   * @param {State} state
   * @param {boolean} sown whether its last move was played out
   * @returns {boolean} whether that move, and no other, was missed
   */
  see({ game_number, ply }, sown) {
    if (document.hidden) return false;
    // A newcomer has missed nothing.
    const [, game, seen] = this.#seen ?? [this.#id, game_number, ply];
    const from = game === game_number ? seen : 0;
    if (game !== game_number || ply < seen) this.from = null;
    if (ply - from > 1) this.from ??= from;
    if (!this.#seen || game !== game_number || ply !== seen) {
      this.#seen = [this.#id, game_number, ply];
      const others = seenRooms().filter(([room]) => room !== this.#id);
      store("seen", JSON.stringify([this.#seen, ...others].slice(0, MOST_ROOMS)));
    }
    return ply - from === 1 && !sown;
  }
}
