import { backedUp } from "../kept/backup.ts";
import { allKept, keep } from "../kept/keeper.ts";
import { listedGames } from "../kept/seats.ts";

export { forgetSeat as forgetGame, isWithPerson } from "../kept/seats.ts";

/** @typedef {import("../kept/seats.ts").KeptGame} KeptGame */

export const keptGames = () => listedGames(allKept());
export const carriedGames = keptGames;
export const syncGames = backedUp;

/** @param {KeptGame[]} games */
export function adoptGames(games) {
  for (const { id, ...seat } of games) keep("seat", id, seat);
}
