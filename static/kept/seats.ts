// The seats that this browser holds, and the tokens that prove them.

import { find, type Kept, listOf } from "./entries.ts";
import { allKept, keep } from "./keeper.ts";
import type { Seat } from "./kinds.ts";

export type KeptGame = Seat & { id: string };

const TOKEN_BYTES = 16;

export const isWithPerson = ({ mode, seats }: Pick<Seat, "mode" | "seats">): boolean =>
  seats.length === 1 && mode !== "computer";

const allSeats = (kept: Kept): KeptGame[] => listOf(kept, "seat").map(({ id, value }) => ({ id, ...value }));

/** The last opened first. No number of games alone pushes out one with a person. */
function dearest(games: KeptGame[], most: number): KeptGame[] {
  const chosen = new Set(
    [...games.filter(isWithPerson), ...games.filter((game) => !isWithPerson(game))].slice(0, most),
  );
  return games.filter((game) => chosen.has(game));
}

/** Those that are worth copying, which are the ones on the server. */
export function dearestSeats(kept: Kept, most: number): KeptGame[] {
  return dearest(
    allSeats(kept).filter(({ id }) => !find(kept, "device", id)),
    most,
  );
}

/** The games that the home page lists, and that get alerts. */
export const listedGames = (kept: Kept): KeptGame[] => dearest(allSeats(kept), 40);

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
  for (const kind of ["seat", "unconfirmed", "trusted", "board"] as const) keep(kind, id, null);
}
