// A position in the address's fragment. Only its shape is checked here: whether it can be played is the server's word.

/** @import { Board, Game, OptionSpec, OptionValue } from "../protocol.js" */

import { SIDES } from "../board/position.js";

/** @typedef {{game: Game, options: Record<string, OptionValue>, position: Board}} Setup */
/** @typedef {"unreadable" | "game" | "options" | "board"} Fault */

export const SETUP_PREFIX = "#setup=";

/** The most that the editor draws in one hollow. */
export const MOST_SEEDS = 200;
export const LAST_ROUND = 9999;

/** @param {Setup} setup */
export function writeFragment({ game, options, position }) {
  return SETUP_PREFIX + encodeURIComponent(JSON.stringify({ game: game.name, options, position }));
}

/**
 * @param {string} fragment begins with `SETUP_PREFIX`
 * @param {Game[]} games
 * @returns {Setup | Fault}
 */
export function readFragment(fragment, games) {
  let written;
  try {
    written = JSON.parse(decodeURIComponent(fragment.slice(SETUP_PREFIX.length)));
  } catch {
    return "unreadable";
  }
  if (typeof written?.game !== "string") return "unreadable";
  const game = games.find(({ name }) => name === written.game);
  if (!game) return "game";
  const chosen = Object.entries(written.options ?? {});
  if (!chosen.every(([name, value]) => game.options.some((one) => one.name === name && allows(one, value)))) {
    return "options";
  }
  const position = readBoard(written.position, game);
  return position ? { game, options: { ...defaultOptions(game), ...written.options }, position } : "board";
}

/**
 * @param {Game} game
 * @returns {Setup["options"]}
 */
export function defaultOptions(game) {
  return Object.fromEntries(game.options.map((option) => [option.name, option.default]));
}

/**
 * @param {unknown} value
 * @param {number} min
 * @param {number} max
 */
function within(value, min, max) {
  return typeof value === "number" && Number.isInteger(value) && value >= min && value <= max;
}

/**
 * @param {OptionSpec} option
 * @param {unknown} value
 */
function allows(option, value) {
  if (option.type === "flag") return typeof value === "boolean";
  if (option.type === "choice") return option.values.some((one) => one === value);
  return within(value, option.min, option.max) || (option.type === "limit" && value === null);
}

/**
 * A board with just the parts that the game's own has, or null.
 * @param {Partial<Board> | null | undefined} written as a link has it, so any part may be anything
 * @param {Game} game
 * @returns {Board | null}
 */
function readBoard(written, game) {
  const { pits, stores } = written ?? {};
  const open = game.board.open && (written?.open ?? game.board.open);
  const round = game.board.round && (written?.round ?? game.board.round);
  // A finished game's board has nobody to move.
  const turn = written?.turn ?? "south";
  if (!pits || !stores || !SIDES.includes(turn)) return null;
  if (round !== undefined && !within(round, 1, LAST_ROUND)) return null;
  const fits = SIDES.every(
    (side) =>
      Array.isArray(pits[side]) &&
      pits[side].length === game.pits &&
      [...pits[side], stores[side]].every((seeds) => within(seeds, 0, MOST_SEEDS)) &&
      (open === undefined || within(open?.[side], 0, game.pits)),
  );
  if (!fits) return null;
  return {
    pits: { south: pits.south, north: pits.north },
    stores: { south: stores.south, north: stores.north },
    turn,
    open: open && { south: open.south, north: open.north },
    round,
  };
}
