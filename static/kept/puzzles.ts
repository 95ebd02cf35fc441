// Which puzzles the reader has solved, and on how many days in a row.

import { find, type Kept } from "./entries.ts";

/** Far more than any game has. */
const MOST_PUZZLES = 2000;

/** The date where the reader is, some days ago, as the address of its puzzle has it. */
export function dayAt(now: number, ago = 0): string {
  const date = new Date(now);
  return new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate() - ago)).toISOString().slice(0, 10);
}

/** It lasts until a whole day has been missed. */
export function streakAt(kept: Kept, now: number): { count: number; isDone: boolean } {
  const { day = "", count = 0 } = find(kept, "streak", "daily") ?? {};
  return { count: [dayAt(now), dayAt(now, 1)].includes(day) ? count : 0, isDone: day === dayAt(now) };
}

export function solvedIn(kept: Kept, game: string): number[] {
  const bits = [...BigInt(`0x${find(kept, "solved", game) ?? 0}`).toString(2)].reverse();
  return bits.flatMap((bit, number) => (bit === "1" ? [number] : []));
}

/** A `solved` value with one more puzzle. */
export function withSolved(digits: string, number: number): string {
  return number > 0 && number <= MOST_PUZZLES
    ? (BigInt(`0x${digits}`) | (BigInt(1) << BigInt(number))).toString(16)
    : digits;
}

/** The path of the first puzzle after a number that the reader has not solved. Every game has at least a hundred. */
export function puzzlePath(kept: Kept, game: string, after = 0, last = 100): string {
  const solved = solvedIn(kept, game);
  const numbers = Array.from({ length: Math.max(last, ...solved) }, (_, index) => index + 1);
  const open = numbers.filter((number) => !solved.includes(number));
  return `puzzles/${game}-${open.find((number) => number > after) ?? open[0] ?? (after % last) + 1}`;
}
