// A game and the lines that were tried in it, as the fragment of the analysis board's address. Only its shape is
// checked here: whether it can be played is the server's word.

import { markFields, numberOf, setNumber } from "../board/marks.ts";
import { SIDES } from "../board/position.ts";
import type { Board, Game, HeadStart, OptionSpec, OptionValue, Outcome, Reason, Side } from "../net/protocol.d.ts";
import { makeTree, type Play, type Start, type Tree, withLine } from "./tree.ts";

export interface Study {
  game: Game;
  tree: Tree;
  names: Record<Side, string | null>;
  /** Known only of a room's game. */
  head_start?: HeadStart | null;
  result: Outcome | null;
  /** A watch id and a game's number there, which stand for all of a finished game. */
  room?: { id: string; number: number };
}

export type LinkFault = "unreadable" | "game" | "options" | "board";

/** The most that a link may put in one hollow. */
export const MOST_SEEDS = 200;
export const LAST_ROUND = 9999;
/** Marks before a pit's letter. They are ones that chat apps keep in a link. */
const KINDS = { sow: "", claim: "_", swap: "-" };
const MOVES = /^(\.?[_-]?[a-i])*$/i;
const REASONS: Reason[] = ["seeds", "resign", "time", "draw", "count", "ruling", "forfeit", "unplayed", "stated"];

export function studyOf(
  game: Game,
  known: Partial<Start & Pick<Study, "names" | "result" | "head_start"> & { moves: Play[] }>,
): Study {
  const { position = game.board, moves = [], result = null, names = { south: null, north: null } } = known;
  const options = { ...Object.fromEntries(game.options.map((one) => [one.name, one.default])), ...known.options };
  return {
    game,
    tree: makeTree({ game: game.name, options, position, moves, result }),
    names,
    result,
    head_start: known.head_start,
  };
}

/** A full stop before a move begins a round. */
function writeMove({ nodes }: Tree, id: number): string {
  const { side, pit, kind, round, parent } = nodes[id];
  const letter = String.fromCharCode((side === "south" ? 65 : 97) + (pit ?? 0));
  return kind === "count" ? "" : ((round ?? 0) > (nodes[parent].round ?? 0) ? "." : "") + KINDS[kind] + letter;
}

/** `before` is the round of the move that they follow. */
function readMoves(text: string, before: Play["round"]): Play[] {
  let round = before;
  return Array.from(text.matchAll(/(\.?)([_-]?)([a-i])/gi), ([, stop, mark, letter]) => {
    const kind = mark === KINDS.swap ? "swap" : mark ? "claim" : "sow";
    if (stop && round) round += 1;
    const pit = kind === "swap" ? null : Number.parseInt(letter, 36) - 10;
    return { side: SIDES[Number(letter >= "a")], pit, kind, round };
  });
}

function writeBoard(board: Board): string {
  const { pits, stores, turn, round } = board;
  const counts = [...pits.south, ...pits.north, stores.south, stores.north];
  const marks = markFields(board).flatMap((field) => SIDES.map((side) => numberOf(board, field, side)));
  return [...counts, turn === "north" ? "N" : "S", ...marks, ...(round ? [round] : [])].join("-");
}

function readBoard(text: string, { pits, board }: Game): Partial<Board> {
  const [counts, turn, counters = ""] = text.split(/-([SN])-?/);
  const [seeds, rest] = [counts, counters].map((part) => part.split("-").map(Number));
  const [south, north] = [seeds.splice(0, pits), seeds.splice(0, pits)];
  if (!turn || seeds.length !== 2) return {};
  const marks = {};
  for (const field of markFields(board)) for (const side of SIDES) setNumber(marks, field, side, Number(rest.shift()));
  const stores = { south: seeds[0], north: seeds[1] };
  return { pits: { south, north }, stores, turn: turn === "N" ? "north" : "south", ...marks, round: rest[0] };
}

/** `more` is how it is being looked at, such as `{at: 3}`. */
export function writeLink({ game, tree, names, result, room }: Study, more: Record<string, unknown> = {}): string {
  const { start, nodes, length } = tree;
  const [own, tried] = [[...nodes.keys()].slice(1, length + 1), [...nodes.keys()].slice(length + 1)];
  const changed = game.options.filter((option) => start.options[option.name] !== option.default);
  const whole = (): object => ({
    game: game.name,
    ...Object.fromEntries(changed.map(({ name }) => [name, String(start.options[name])])),
    from: writeBoard(start.position) !== writeBoard(game.board) && writeBoard(start.position),
    moves: own.map((id) => writeMove(tree, id)).join(""),
    ...names,
    result: result && `${result.winner ?? "draw"}-${result.reason}`,
  });
  // Each line begins with the node that it leaves from.
  const lines = tried.map(
    (id, at) => (at > 0 && nodes[id].parent === id - 1 ? "" : nodes[id].parent) + writeMove(tree, id),
  );
  // A game that is not over may go on or be taken back, and the lines would then leave from other moves.
  const parts = { room: room?.id, n: room?.number, ...(!(room && result) && whole()), lines: lines.join(""), ...more };
  const given = Object.entries<unknown>(parts).filter(([, value]) => value || value === 0);
  return `#${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** The study with a link's `lines`. */
export function withLines(study: Study, text: string): Study {
  let { tree } = study;
  for (const [, parent, moves] of text.matchAll(/(\d+)(\D+)/g)) {
    const fork = tree.nodes[Number(parent)];
    if (fork && fork.kind !== "count") [tree] = withLine(tree, Number(parent), readMoves(moves, fork.round));
  }
  return { ...study, tree };
}

/** Reads all but the lines and the room. */
export function readLink(link: URLSearchParams, games: Game[]): Study | LinkFault {
  if (link.has("setup")) return readSetup(link.get("setup") ?? "", games);
  const game = games.find(({ name }) => name === (link.get("game") ?? games[0].name));
  if (!game) return "game";
  const chosen = ({ name, type, default: usual }: OptionSpec): [string, OptionValue] => {
    const text = link.get(name) ?? String(usual);
    return [name, type !== "choice" && /^(true|false|null|[1-9]\d*)$/.test(text) ? JSON.parse(text) : text];
  };
  const [from, moves] = [link.get("from"), link.get("moves") ?? ""];
  const start = checked(game, Object.fromEntries(game.options.map(chosen)), from ? readBoard(from, game) : game.board);
  if (typeof start === "string") return start;
  if (!MOVES.test(moves)) return "unreadable";
  const [winner, why] = link.get("result")?.split("-") ?? [];
  const reason = REASONS.find((one) => one === why);
  return studyOf(game, {
    ...start,
    moves: readMoves(moves, start.position.round),
    names: { south: link.get("south"), north: link.get("north") },
    result: reason && { winner: SIDES.find((side) => side === winner) ?? null, reason },
  });
}

/** The form that programs write: the JSON of a game's name, its options and a position. */
function readSetup(json: string, games: Game[]): Study | LinkFault {
  try {
    const written = JSON.parse(json);
    const game = games.find(({ name }) => name === written.game);
    if (!game) return "game";
    const start = checked(game, written.options ?? {}, written.position ?? {});
    return typeof start === "string" ? start : studyOf(game, start);
  } catch {
    return "unreadable";
  }
}

const within = (value: unknown, min: number, max: number): boolean =>
  Number.isInteger(value) && Number(value) >= min && Number(value) <= max;

function allows(option: OptionSpec, value: unknown): boolean {
  if (option.type === "flag") return typeof value === "boolean";
  if (option.type === "choice") return option.values.some((one) => one === value);
  return within(value, option.min, option.max) || (option.type === "limit" && value === null);
}

/** `written` is as a link has it, so any part may be anything. */
function checked(game: Game, options: Start["options"], written: Partial<Board>): Start | LinkFault {
  const isKnown = (name: string): boolean =>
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
  const fits = (side: Side): boolean =>
    Array.isArray(pits[side]) &&
    pits[side].length === game.pits &&
    [...pits[side], stores[side]].every((seeds) => within(seeds, 0, MOST_SEEDS)) &&
    fields.every((field) => within(numberOf(marks, field, side), 0, game.pits));
  return SIDES.every(fits) ? { game: game.name, options, position: { pits, stores, turn, ...marks, round } } : "board";
}
