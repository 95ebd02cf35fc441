// How the reader has fared against the computer, in each game.

/** @import { Side, State } from "./protocol.js" */

import { readList, store } from "./storage.js";

/** @typedef {{game: string, beaten: number, won: number, drawn: number, lost: number}} Climb */

export const TOP_STEP = 8;
/** Far more than are ever open at once. */
const REMEMBERED = 200;

/** @type {(game: string) => Climb | undefined} */
export const climbIn = (game) => readList("ladder").find((climb) => climb?.game === game);

/**
 * Keeps a game from being counted again, or at all.
 * @param {string} watchId
 * @param {number} number of the game in its room
 * @returns {boolean} whether it was still to be counted
 */
export function tickOff(watchId, number) {
  const [key, counted] = [`${watchId.slice(0, 12)}.${number}`, readList("counted")];
  return !counted.includes(key) && store("counted", JSON.stringify([key, ...counted].slice(0, REMEMBERED)));
}

/**
 * @param {State} state
 * @param {Side[]} seats the reader's
 */
export function countResult({ game, strength, result, watch_id, game_number }, seats) {
  if (!strength || !result || seats.length !== 1 || !tickOff(watch_id, game_number)) return;
  const climb = climbIn(game) ?? { game, beaten: 0, won: 0, drawn: 0, lost: 0 };
  const outcome = !result.winner ? "drawn" : result.winner === seats[0] ? "won" : "lost";
  climb[outcome] += 1;
  if (outcome === "won") climb.beaten = Math.max(climb.beaten, strength);
  store("ladder", JSON.stringify([climb, ...readList("ladder").filter((other) => other?.game !== game)]));
}
