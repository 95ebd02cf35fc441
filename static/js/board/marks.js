// Pits that play is different for. A board tells of each kind in a field of its own, which only this file reads.

/** @import { Board, Mark, Side } from "../protocol.js" */
/** @import { RowPit } from "./position.js" */

/** @typedef {Pick<Board, "open" | "burnt" | "tuzdyk">} Marks */
/** @typedef {keyof Marks} Field */

/** @type {Field[]} */
const FIELDS = ["open", "burnt", "tuzdyk"];

/** @type {(side: Side) => Side} a tuzdyk is listed under its owner, who sits at the other row */
const ownerOf = (side) => (side === "south" ? "north" : "south");

/** @type {(board: Marks, place: RowPit) => Mark | null} */
export function markAt({ open, burnt, tuzdyk }, { side, pit }) {
  if (open && pit >= open[side]) return "closed";
  if (burnt && pit < burnt[side]) return "burnt";
  return tuzdyk?.[ownerOf(side)] === pit ? "tuzdyk" : null;
}

/** @type {(board: Marks, change: RowPit & {mark: Mark | null}) => void} */
export function setMark(board, { side, pit, mark }) {
  const kind = mark ?? markAt(board, { side, pit });
  if (kind === "closed") setNumber(board, "open", side, mark ? pit : pit + 1);
  if (kind === "burnt") setNumber(board, "burnt", side, mark ? pit + 1 : pit);
  if (kind === "tuzdyk") setNumber(board, "tuzdyk", ownerOf(side), mark ? pit + 1 : 0);
}

/** @param {Marks} board */
export const markFields = (board) => FIELDS.filter((field) => board[field]);

/**
 * A field as people write it: a count of pits, or a tuzdyk's number from 1, with 0 for none.
 * @type {(board: Marks, field: Field, side: Side) => number}
 */
export function numberOf(board, field, side) {
  const value = board[field]?.[side];
  return value === null ? 0 : Number(value) + Number(field === "tuzdyk");
}

/** @type {(board: Marks, field: Field, side: Side, number: number) => void} */
export function setNumber(board, field, side, number) {
  const value = field !== "tuzdyk" ? number : number === 0 ? null : number - 1;
  // A copy, since boards share these.
  Object.assign(board, { [field]: { ...board[field], [side]: value } });
}

/** @type {(field: Field, pits: number) => [min: number, max: number]} */
export const rangeOf = (field, pits) => (field === "open" ? [1, pits] : [0, pits - 1]);
