// All that the analysis board shows, in the address's fragment. Only its shape is checked here: whether it can be
// played is the server's word.

/** @import { Play, Tree } from "../moves/tree.js" */
/** @import { Board, Game, OptionSpec, OptionValue, Outcome, Side } from "../protocol.js" */

import { markFields, numberOf, setNumber } from "../board/marks.js";
import { SIDES } from "../board/position.js";
import { addMove, makeTree } from "../moves/tree.js";

/**
 * @typedef {object} Study
 * @property {Game} game
 * @property {Tree} tree
 * @property {Record<Side, string | null>} names
 * @property {Outcome | null} result
 * @property {{id: string, number: number}} [room] a watch id, which stands for all but the lines that were tried
 *
 * @typedef {"unreadable" | "game" | "options" | "board"} Fault
 */

/** The most that the editor draws in one hollow. */
export const MOST_SEEDS = 200;
export const LAST_ROUND = 9999;
/** Marks before a pit's letter. They are ones that chat apps keep in a link. */
const KINDS = { sow: "", claim: "_", swap: "-" };
const MOVES = /^(\.?[_-]?[a-i])*$/i;
const REASONS = ["seeds", "resign", "time", "draw", "count", "ruling", "forfeit", "unplayed", "stated"];

/**
 * A node's move. A full stop before it begins a round.
 * @param {Tree} tree
 * @param {number} id
 */
function writeMove({ nodes }, id) {
  const { side, pit, kind, round, parent } = nodes[id];
  const letter = String.fromCharCode((side === "south" ? 65 : 97) + (pit ?? 0));
  return kind === "count" ? "" : ((round ?? 0) > (nodes[parent].round ?? 0) ? "." : "") + KINDS[kind] + letter;
}

/**
 * @param {string} text
 * @param {number | null | undefined} round the one before the first move
 * @returns {Play[]}
 */
function readMoves(text, round) {
  return Array.from(text.matchAll(/(\.?)([_-]?)([a-i])/gi), ([, stop, mark, letter]) => {
    const kind = mark === KINDS.swap ? "swap" : mark ? "claim" : "sow";
    if (stop && round) round += 1;
    return {
      side: SIDES[Number(letter >= "a")],
      pit: kind === "swap" ? null : Number.parseInt(letter, 36) - 10,
      kind,
      round,
    };
  });
}

/** @param {Board} board */
function writeBoard(board) {
  const { pits, stores, turn, round } = board;
  const counts = [...pits.south, ...pits.north, stores.south, stores.north];
  const marks = markFields(board).flatMap((field) => SIDES.map((side) => numberOf(board, field, side)));
  return [...counts, turn === "north" ? "N" : "S", ...marks, ...(round ? [round] : [])].join("-");
}

/** @type {(text: string, game: Game) => Partial<Board>} */
function readBoard(text, { pits, board }) {
  const [counts, turn, counters = ""] = text.split(/-([SN])-?/);
  const [seeds, rest] = [counts, counters].map((part) => part.split("-").map(Number));
  const [south, north] = [seeds.splice(0, pits), seeds.splice(0, pits)];
  if (!turn || seeds.length !== 2) return {};
  const marks = {};
  for (const field of markFields(board)) for (const side of SIDES) setNumber(marks, field, side, Number(rest.shift()));
  return {
    pits: { south, north },
    stores: { south: seeds[0], north: seeds[1] },
    turn: turn === "N" ? "north" : "south",
    ...marks,
    round: rest[0],
  };
}

/**
 * @param {Study} study
 * @param {number} [at]
 */
export function writeLink({ game, tree, names, result, room }, at) {
  const { start, nodes, length } = tree;
  const ids = nodes.map((_, id) => id);
  const changed = game.options.filter((option) => start.options[option.name] !== option.default);
  const whole = () => ({
    game: game.name,
    ...Object.fromEntries(changed.map(({ name }) => [name, String(start.options[name])])),
    from: writeBoard(start.position) === writeBoard(game.board) ? "" : writeBoard(start.position),
    moves: ids
      .slice(1, length + 1)
      .map((id) => writeMove(tree, id))
      .join(""),
    ...names,
    result: result && `${result.winner ?? "draw"}-${result.reason}`,
  });
  // Each line begins with the node that it leaves from.
  const lines = ids
    .slice(length + 1)
    .map((id) => (id > length + 1 && nodes[id].parent === id - 1 ? "" : nodes[id].parent) + writeMove(tree, id));
  const parts = { ...(room ? { room: room.id, n: room.number } : whole()), lines: lines.join(""), at };
  const given = Object.entries(parts).filter(([, value]) => value || value === 0);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/**
 * @param {Tree} tree
 * @param {string} text
 */
export function addLines(tree, text) {
  for (const [, parent, moves] of text.matchAll(/(\d+)(\D+)/g)) {
    let at = Number(parent);
    if (at < tree.nodes.length) for (const move of readMoves(moves, tree.nodes[at].round)) at = addMove(tree, at, move);
  }
}

/**
 * @param {Game} game
 * @param {Record<string, OptionValue>} [options]
 * @param {Board} [position]
 * @returns {Study}
 */
export function studyOf(
  game,
  options = {},
  position = game.board,
  moves = /** @type {Play[]} */ ([]),
  result = /** @type {Outcome | null} */ (null),
) {
  const defaults = Object.fromEntries(game.options.map((option) => [option.name, option.default]));
  const tree = makeTree({ game: game.name, options: { ...defaults, ...options }, position, moves, result });
  return { game, tree, names: { south: null, north: null }, result };
}

/**
 * @param {URLSearchParams} link one that names no room
 * @param {Game[]} games
 * @returns {Study | Fault}
 */
export function readLink(link, games) {
  if (link.has("setup")) return readSetup(link.get("setup") ?? "", games);
  const game = games.find(({ name }) => name === (link.get("game") ?? games[0].name));
  if (!game) return "game";
  /** @param {OptionSpec} option */
  const chosen = ({ name, type, default: usual }) => {
    const text = link.get(name) ?? String(usual);
    return [name, type !== "choice" && /^(true|false|null|[1-9]\d*)$/.test(text) ? JSON.parse(text) : text];
  };
  const [from, moves] = [link.get("from"), link.get("moves") ?? ""];
  const study = checked(game, Object.fromEntries(game.options.map(chosen)), from ? readBoard(from, game) : game.board);
  if (typeof study === "string") return study;
  if (!MOVES.test(moves)) return "unreadable";
  const { options, position } = study.tree.start;
  const [winner, reason] = link.get("result")?.split("-") ?? [];
  const result = REASONS.includes(reason)
    ? /** @type {Outcome} */ ({ winner: SIDES.find((side) => side === winner) ?? null, reason })
    : null;
  const names = { south: link.get("south"), north: link.get("north") };
  return { ...studyOf(game, options, position, readMoves(moves, position.round), result), names };
}

/**
 * The form that programs write: the JSON of a game's name, its options and a position.
 * @param {string} json
 * @param {Game[]} games
 * @returns {Study | Fault}
 */
function readSetup(json, games) {
  try {
    const written = JSON.parse(json);
    const game = games.find(({ name }) => name === written.game);
    return game ? checked(game, written.options ?? {}, written.position ?? {}) : "game";
  } catch {
    return "unreadable";
  }
}

/** @type {(value: unknown, min: number, max: number) => boolean} */
const within = (value, min, max) => Number.isInteger(value) && Number(value) >= min && Number(value) <= max;

/** @type {(option: OptionSpec, value: unknown) => boolean} */
function allows(option, value) {
  if (option.type === "flag") return typeof value === "boolean";
  if (option.type === "choice") return option.values.some((one) => one === value);
  return within(value, option.min, option.max) || (option.type === "limit" && value === null);
}

/**
 * @param {Game} game
 * @param {Record<string, OptionValue>} options
 * @param {Partial<Board>} written as a link has it, so any part may be anything
 * @returns {Study | Fault}
 */
function checked(game, options, written) {
  const isKnown = (/** @type {string} */ name) =>
    game.options.some((one) => one.name === name && allows(one, options[name]));
  if (!Object.keys(options).every(isKnown)) return "options";
  const { pits, stores } = written;
  const fields = markFields(game.board);
  const marks = Object.fromEntries(fields.map((field) => [field, written[field] ?? game.board[field]]));
  const round = game.board.round && (written.round ?? game.board.round);
  // A finished game's board has nobody to move.
  const turn = written.turn ?? "south";
  if (!pits || !stores || !SIDES.includes(turn) || (round !== undefined && !within(round, 1, LAST_ROUND)))
    return "board";
  /** @param {Side} side */
  const fits = (side) =>
    Array.isArray(pits[side]) &&
    pits[side].length === game.pits &&
    [...pits[side], stores[side]].every((seeds) => within(seeds, 0, MOST_SEEDS)) &&
    fields.every((field) => within(numberOf(marks, field, side), 0, game.pits));
  return SIDES.every(fits) ? studyOf(game, options, { pits, stores, turn, ...marks, round }) : "board";
}
