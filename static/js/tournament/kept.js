// The tournaments that this browser plays in or organises, the last opened first.

/** @import { TournamentState } from "../protocol.js" */

import { keepInTab, readFromTab, readList, readStored, store } from "../storage.js";

const MOST = 10;

/** @returns {{id: string, watch_id: string, name: string | null, game: string}[]} */
export const keptTournaments = () => readList("tournaments").filter((kept) => /^[0-9a-f]{32}$/.test(kept?.id));

/** @param {string} id */
const allBut = (id) => keptTournaments().filter((kept) => kept.id !== id);

/** @type {(id: string, state: TournamentState) => void} */
export function rememberTournament(id, { watch_id, name, game }) {
  store("tournaments", JSON.stringify([{ id, watch_id, name, game }, ...allBut(id)].slice(0, MOST)));
}

/** @param {string} id */
export const forgetTournament = (id) => store("tournaments", JSON.stringify(allBut(id)));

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
