// Pits that play is different for. A board tells of each kind in a field of its own, which only this file reads.

import type { Board, Mark, Side } from "../net/protocol.d.ts";

export type MarkFields = Pick<Board, "open" | "burnt" | "tuzdyk">;
export type MarkField = keyof MarkFields;

const FIELDS: MarkField[] = ["open", "burnt", "tuzdyk"];

/** A tuzdyk is listed under its owner, who sits at the other row. */
const ownerOf = (side: Side): Side => (side === "south" ? "north" : "south");

export function markAt({ open, burnt, tuzdyk }: MarkFields, { side, pit }: { side: Side; pit: number }): Mark | null {
  if (open && pit >= open[side]) return "closed";
  if (burnt && pit < burnt[side]) return "burnt";
  return tuzdyk?.[ownerOf(side)] === pit ? "tuzdyk" : null;
}

export function setMark(board: MarkFields, { side, pit, mark }: { side: Side; pit: number; mark: Mark | null }): void {
  const kind = mark ?? markAt(board, { side, pit });
  if (kind === "closed") setNumber(board, "open", side, mark ? pit : pit + 1);
  if (kind === "burnt") setNumber(board, "burnt", side, mark ? pit + 1 : pit);
  if (kind === "tuzdyk") setNumber(board, "tuzdyk", ownerOf(side), mark ? pit + 1 : 0);
}

export const markFields = (board: MarkFields): MarkField[] => FIELDS.filter((field) => board[field]);

/** A field as people write it: a count of pits, or a tuzdyk's number from 1, with 0 for none. */
export function numberOf(board: MarkFields, field: MarkField, side: Side): number {
  const value = board[field]?.[side];
  return value === null ? 0 : Number(value) + Number(field === "tuzdyk");
}

export function setNumber(board: MarkFields, field: MarkField, side: Side, number: number): void {
  const value = field !== "tuzdyk" ? number : number === 0 ? null : number - 1;
  // A copy, since boards share these.
  Object.assign(board, { [field]: { ...board[field], [side]: value } });
}

export const rangeOf = (field: MarkField, pits: number): [min: number, max: number] =>
  field === "open" ? [1, pits] : [0, pits - 1];
