// The games in which this browser holds a seat, the last opened first. The server copies them into cookies, since
// Safari erases what a script has stored after a week without a visit.

/** @import { KeptSeats, Mode, Side } from "./protocol.js" */

import { request } from "./api.js";
import { dropToken, keepToken, seatToken } from "./seats.js";
import { readList, store } from "./storage.js";

/**
 * @typedef {{id: string, game: string, seats: Side[], mode?: Mode, watch_id?: string}} KeptGame
 * @typedef {KeptGame & {token: string}} CarriedGame
 */

/** Others leave the list but keep their seats, so their links still work. */
const MOST_GAMES = 40;

/** @param {KeptGame} game one from an earlier release has no mode */
export const isWithPerson = ({ mode, seats }) => seats.length === 1 && mode !== "computer";

/** @param {KeptGame | null} entry */
const isGame = (entry) => /^[0-9a-f-]{32,36}$/i.test(`${entry?.id}`) && entry?.game && Array.isArray(entry.seats);

/** @returns {KeptGame[]} */
export function keptGames() {
  return readList("games").filter((game) => isGame(game) && seatToken(game.id));
}

/** @returns {CarriedGame[]} */
export function carriedGames() {
  const games = keptGames().map((game) => ({ ...game, token: seatToken(game.id) ?? "" }));
  return games.filter(({ id, token }) => id.length === 32 && /^[0-9a-f]{32,128}$/i.test(token));
}

/** @param {KeptGame[]} games no number of games alone pushes out one with a person */
function list(games) {
  const dearest = [...games].sort((a, b) => Number(isWithPerson(b)) - Number(isWithPerson(a))).slice(0, MOST_GAMES);
  store("games", JSON.stringify(games.filter((game) => dearest.includes(game))));
}

/** @param {string} id */
const allBut = (id) => keptGames().filter((game) => game.id !== id);

/** @param {(id: string) => boolean} isStillForgotten */
const narrowForgotten = (isStillForgotten) =>
  store("forgotten", JSON.stringify(readList("forgotten").filter(isStillForgotten)));

/** @param {KeptGame} game */
export function rememberGame(game) {
  narrowForgotten((id) => id !== game.id);
  list([game, ...allBut(game.id)]);
}

/**
 * Adds games that come from elsewhere. None displaces a seat that is listed here.
 * @param {CarriedGame[]} games
 */
export function adoptGames(games) {
  const listed = keptGames();
  for (const { token, ...game } of games.filter(isGame)) {
    const known = listed.find(({ id }) => id === game.id);
    if (known) known.watch_id ??= game.watch_id;
    else {
      keepToken(game.id, token);
      listed.push(game);
    }
  }
  narrowForgotten((id) => !games.some((game) => game.id === id));
  list(listed);
}

/**
 * Its cookie goes with the next sync that reaches the server.
 * @param {string} id
 */
export function unlistGame(id) {
  list(allBut(id));
  if (/^[0-9a-f]{32}$/i.test(id)) store("forgotten", JSON.stringify([id, ...readList("forgotten")].slice(0, 100)));
}

/**
 * Gives up the seat too, so that the next person at a shared device cannot play it.
 * @param {string} id
 */
export function forgetGame(id) {
  unlistGame(id);
  dropToken(id);
}

/** Brings the cookies up to date, and takes back from them whatever has been erased. Says whether that worked. */
export async function syncGames() {
  const forget = readList("forgotten");
  /** @type {KeptSeats | null} */
  const answer = await request("browser/kept", { keep: carriedGames(), forget }).catch(() => null);
  if (!answer) return false;
  narrowForgotten((id) => !forget.includes(id) || answer.seats.some((seat) => seat.id === id));
  adoptGames(answer.seats.filter(({ id }) => !readList("forgotten").includes(id)));
  return true;
}
