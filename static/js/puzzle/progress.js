// Which puzzles the reader has solved, and on how many days in a row.

import { siteUrl } from "../site.js";
import { readList, store } from "../storage.js";

/**
 * A date where the reader is, as the address of its puzzle has it.
 * @param {number} [ago] days
 */
export function today(ago = 0) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - ago)).toISOString().slice(0, 10);
}

/** It lasts until a whole day has been missed. */
export function streak() {
  const [last, count] = readList("streak");
  return { count: ([today(), today(1)].includes(last) && Number(count)) || 0, isDone: last === today() };
}

/** @type {(game: string) => number[]} */
export const solvedIn = (game) => readList(`solved.${game}`);

/**
 * @param {{game: string, number: number}} puzzle
 * @param {boolean} isTodays
 */
export function noteSolved({ game, number }, isTodays) {
  store(`solved.${game}`, JSON.stringify([...new Set([...solvedIn(game), number])]));
  if (isTodays && !streak().isDone) store("streak", JSON.stringify([today(), streak().count + 1]));
}

/**
 * The first puzzle after a number that the reader has not solved.
 * @param {string} game
 * @param {number} [after]
 * @param {number} [last] the game's. Every game has a hundred
 */
export function puzzleUrl(game, after = 0, last = 100) {
  const solved = solvedIn(game);
  const numbers = Array.from({ length: Math.max(last, ...solved) }, (_, index) => index + 1);
  const open = numbers.filter((number) => !solved.includes(number));
  return siteUrl(`puzzles/${game}-${open.find((number) => number > after) ?? open[0] ?? (after % last) + 1}`);
}
