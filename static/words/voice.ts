// Who is "you" depends on the seats that the reader holds.

import type { Outcome, Side } from "../net/protocol.d.ts";
import { type Params, t } from "./texts.ts";

/** Whom the words are for, and about which game. */
export interface Reader {
  game: string;
  /** The reader's own. */
  seats: Side[];
  /** The side that the computer plays, and its step. */
  computer?: { side: Side; strength: number } | null;
  /** Those that the players gave. */
  names?: Record<Side, string | null> | null;
}

/** The steps of the ladder that have names. */
export const LEVELS: Record<number, string | undefined> = { 2: "easy", 5: "medium", 8: "hard" };

export const stepName = (step: number): string =>
  LEVELS[step] ? t(`level.${LEVELS[step]}`) : t("level.step", { step });

export const isComputer = (side: Side, { computer }: Reader): boolean => computer?.side === side;

export const isOwn = (side: Side, { seats }: Pick<Reader, "seats">): boolean => seats.length === 1 && seats[0] === side;

/** The side that is drawn nearest to the reader. */
export const nearSide = ({ seats }: Pick<Reader, "seats">): Side => (seats.length === 1 ? seats[0] : "south");

export function nameOf(side: Side, reader: Reader): string {
  if (reader.computer?.side === side) return t("name.computer", { level: stepName(reader.computer.strength) });
  if (isOwn(side, reader)) return t("name.you");
  return reader.names?.[side] ?? t(reader.seats.length === 1 ? "name.opponent" : `name.${side}`);
}

/** Whose a store is, in the fewest letters. */
export const ownerOf = (side: Side, reader: Reader): string =>
  isComputer(side, reader) ? t("name.computer_short") : nameOf(side, reader);

/** A long name as a sentence has it, so that it leaves room for what is said. The player's plate has it whole. */
export function shortened(name: string): string {
  const letters = name.match(/\P{M}\p{M}*/gu) ?? [];
  return letters.length > 20 ? `${letters.slice(0, 16).join("").replace(/ \S*$/, "")}…` : name;
}

/** A sentence about a side. Each has a `.you` and a `.they` form, because verbs change with the person. */
export function sayOf(key: string, side: Side, reader: Reader, params: Params = {}): string {
  if (isComputer(side, reader)) return t(`${key}.they`, { ...params, name: t("name.the_computer") });
  const name = shortened(reader.names?.[side] ?? t(reader.seats.length === 1 ? "name.your_opponent" : `name.${side}`));
  return t(isOwn(side, reader) ? `${key}.you` : `${key}.they`, { ...params, name });
}

export function winnerText(result: Outcome | null, reader: Reader): string {
  if (result?.winner) return sayOf("ended.won", result.winner, reader);
  return t(result?.reason === "forfeit" || result?.reason === "unplayed" ? "ended.void" : "ended.drawn");
}
