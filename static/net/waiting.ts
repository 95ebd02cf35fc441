import type { Side, State } from "./protocol.d.ts";

export type Awaited = "seat_request" | "offer" | "turn" | null;

/** What a game waits for from whoever holds these seats, if anything. One on a shared device waits for nobody. */
export function awaited({ status, board, offer, seat_request }: State, seats: Side[]): Awaited {
  if (seats.length !== 1) return null;
  if (seat_request && seat_request.side !== seats[0]) return "seat_request";
  if (offer && offer.by !== seats[0]) return "offer";
  return status === "playing" && board.turn === seats[0] ? "turn" : null;
}

/** Puts the number of games that wait on the installed app's icon. */
export async function showBadge(
  games: { id: string; seats: Side[] }[],
  stateOf: (id: string) => Promise<State | null>,
): Promise<void> {
  if (!("setAppBadge" in navigator)) return;
  const causes = games.map(async ({ id, seats }) => {
    const state = seats.length === 1 && (await stateOf(id).catch(() => null));
    return state && awaited(state, seats);
  });
  // It is refused where notifications are.
  await navigator.setAppBadge((await Promise.all(causes)).filter(Boolean).length).catch(() => {});
}
