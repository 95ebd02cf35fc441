// The games in which this browser holds a seat, the last opened first.

/** @import { Side } from "./protocol.js" */

import { dropToken, seatToken } from "./seats.js";
import { readStored, store } from "./storage.js";

/** @typedef {{id: string, game: string, seats: Side[]}} KeptGame */

/** Older games leave the list but keep their seats, so their links still work. */
const MOST_GAMES = 30;

/** @returns {KeptGame[]} */
export function keptGames() {
  try {
    /** @type {KeptGame[]} */
    const games = JSON.parse(readStored("games") ?? "[]");
    return games.filter(({ id, game, seats }) => seatToken(id) && typeof game === "string" && Array.isArray(seats));
  } catch {
    return [];
  }
}

/** @param {string} id */
const allBut = (id) => keptGames().filter((game) => game.id !== id);

/** @param {KeptGame} game */
export function rememberGame(game) {
  store("games", JSON.stringify([game, ...allBut(game.id)].slice(0, MOST_GAMES)));
}

/** @param {string} id */
export function unlistGame(id) {
  store("games", JSON.stringify(allBut(id)));
}

/**
 * Gives up the seat too, so that the next person at a shared device cannot play it.
 * @param {string} id
 */
export function forgetGame(id) {
  unlistGame(id);
  dropToken(id);
}
