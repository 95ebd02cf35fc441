// The way from a tournament's room back to the tournament.

/** @import { Session } from "./session.js" */

import { historySettled } from "../back.js";
import { enterRoom, seatToken } from "../seats.js";
import { siteUrl } from "../site.js";

/** Long enough to take in the result. */
const RESULT_MS = 6000;
/** Whoever opens an older game has come to look at it. */
const RECENT_MS = 30 * 60_000;

let isReturning = false;

/** @param {Session} session */
export async function goToTournament({ id, tournamentId, state }) {
  const token = seatToken(id);
  await historySettled();
  const url = siteUrl(`t/${tournamentId}?from=${state?.watch_id}`);
  if (tournamentId && token) enterRoom(tournamentId, token, { url, replace: true });
  else location.assign(siteUrl(`t/${state?.tournament?.watch_id}`));
}

/**
 * Takes a player back once they have seen the result, since that is where their next game finds them.
 * @param {Session} session
 */
export function returnSoon(session) {
  const isRecent = Date.now() - (session.state?.moved_at ?? 0) < RECENT_MS;
  if (isReturning || !session.tournamentId || !isRecent) return;
  isReturning = true;
  setTimeout(() => goToTournament(session), RESULT_MS);
}
