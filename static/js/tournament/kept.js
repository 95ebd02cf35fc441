// The tournaments that this browser plays in or organises, the last opened first.

/** @import { TournamentState } from "../protocol.js" */

import { listOf } from "../../kept/entries.ts";
import { allKept, keep } from "../../kept/keeper.ts";
import { keepInTab, readFromTab, readStored, store } from "../storage.js";

export function keptTournaments() {
  const places = [...listOf(allKept(), "player"), ...listOf(allKept(), "organiser")];
  return [...new Map(places.map(({ id, value }) => [id, { id, ...value }])).values()];
}

/** @type {(id: string, state: TournamentState, tokens: {player: string | null, organiser: string | null}) => void} */
export function rememberTournament(id, { watch_id, name, game }, { player, organiser }) {
  if (player) keep("player", id, { token: player, watch_id, name, game });
  if (organiser) keep("organiser", id, { token: organiser, watch_id, name, game });
}

/** @param {string} id */
export function forgetTournament(id) {
  keep("player", id, null);
  keep("organiser", id, null);
}

/**
 * The organiser's token. One in the address is taken out of it before anyone can read it there.
 * @param {string} id
 */
export function organiserToken(id) {
  const [key, given] = [`organiser.${id}`, location.hash.match(/[#&]organiser=([0-9a-f]+)/i)?.[1]];
  const kept = readFromTab(key) ?? readStored(key);
  if (given) history.replaceState(history.state, "", location.pathname);
  if (given && !kept && !store(key, given)) keepInTab(key, given);
  return kept ?? given ?? null;
}
