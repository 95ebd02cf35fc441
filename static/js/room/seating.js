/** @import { Side, State } from "../types.js" */

import { keptGames, rememberGame, unlistGame } from "../kept-games.js";
import { keepInTab, readFromTab, readStored, store } from "../storage.js";

/** The seats that this browser holds, has asked for or has lost, and the other keys to them. */
export class Seating {
  /** @type {Side[]} */
  seats = [];
  /** @type {number | null} which of its seat's tokens this browser holds */
  key = null;
  /** @type {"unseated" | "refused" | null} what the reader has yet to be told */
  news = null;
  /** The code of this tab's request for a seat, or empty. */
  code = readFromTab("seat_code") ?? "";
  #id;
  /** The newest added key that the reader has called their own. */
  #trusted;

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
    this.#trusted = Number(readStored(`trusted.${id}`));
  }

  /** @param {{seats: Side[], key: number | null, state: State}} welcome */
  welcome({ seats, key, state }) {
    if (seats.length > 0) {
      this.expect("");
      rememberGame({ id: this.#id, game: state.game, seats });
    } else if (this.seats.length > 0 || keptGames().some(({ id }) => id === this.#id)) {
      this.news = "unseated";
      unlistGame(this.#id);
    } else if (this.isAnswered(state)) {
      this.expect("");
      this.news = "refused";
    }
    this.seats = seats;
    this.key = key;
  }

  /** @param {string} code of the request to wait on, or empty for none */
  expect(code) {
    if (code !== this.code) keepInTab("seat_code", code);
    this.code = code;
    this.news = null;
  }

  /**
   * Whether this tab's request has been dealt with. Only a new `welcome` tells how.
   * @param {State} state
   */
  isAnswered({ seat_request }) {
    return this.code !== "" && seat_request?.code !== this.code;
  }

  /** @param {State} state */
  revocableKeys({ keys }) {
    return keys[this.seats[0]]?.filter((key) => key > (this.key ?? 0)) ?? [];
  }

  /** @param {State} state */
  untrustedKey(state) {
    return this.revocableKeys(state).find((key) => key > this.#trusted);
  }

  /** @param {number} key */
  trust(key) {
    this.#trusted = key;
    store(`trusted.${this.#id}`, String(key));
  }
}
