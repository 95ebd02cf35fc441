// The seats that this browser holds, and the tokens that prove them.

import { find, type Kept, listOf } from "./entries.ts";
import { allKept, keep } from "./keeper.ts";
import type { Seat } from "./kinds.ts";

export type KeptGame = Seat & { id: string };

const TOKEN_BYTES = 16;

export const isWithPerson = ({ mode, seats }: Pick<Seat, "mode" | "seats">): boolean =>
  seats.length === 1 && mode !== "computer";

/** The last opened first. No number of games alone pushes out one with a person. */
export function dearestSeats(kept: Kept, most: number): KeptGame[] {
  const games = listOf(kept, "seat").map(({ id, value }) => ({ id, ...value }));
  const dearest = new Set(
    [...games.filter(isWithPerson), ...games.filter((game) => !isWithPerson(game))].slice(0, most),
  );
  return games.filter((game) => dearest.has(game));
}

/** The games that the home page lists, and that get alerts. */
export const listedGames = (kept: Kept): KeptGame[] => dearestSeats(kept, 40);

export function newToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The token with which to ask for a seat or a place. It is noted first, so that a lost answer cannot lose the seat. */
export function tokenToAskWith(id: string): string {
  const kept = allKept();
  const token = find(kept, "seat", id)?.token ?? find(kept, "unconfirmed", id) ?? newToken();
  if (!find(kept, "seat", id)) keep("unconfirmed", id, token);
  return token;
}

/** Gives up the seat for good, so that the next person at a shared device cannot play it. */
export function forgetSeat(id: string): void {
  for (const kind of ["seat", "unconfirmed", "trusted"] as const) keep(kind, id, null);
}
