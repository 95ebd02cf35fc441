// For how long each sheet is about anything.

import { isIn } from "../../../net/pairings.ts";
import {
  type Deed,
  gameAt,
  hasNext,
  isKnown,
  type KnownTournament,
  memberOf,
  playerOf,
  type Tournament,
  type TournamentSheet,
} from "./tournament.ts";

export const hasRoundsLeft = ({ state }: KnownTournament): boolean =>
  state.status !== "finished" && state.round < state.last_round;

/** What was chosen to end a game must not replace the result that it has come to by itself. */
const isBeingPlayed = (page: KnownTournament, at: { round: number; number: number }): boolean =>
  at.round === page.state.round && gameAt(page, at)?.winner === null;

function isStillMeant(page: KnownTournament, deed: Deed): boolean {
  if ("number" in deed) return isBeingPlayed(page, deed);
  if (deed.type === "leave") return deed.player === page.player && isIn(page.state, page.player);
  if (deed.type !== "remove") return page.state.status !== "finished";
  return (
    playerOf(page, deed.player)?.left === false || Boolean(deed.from_season && memberOf(page, deed.player)?.left_out)
  );
}

export function holds(page: Tournament, sheet: TournamentSheet): boolean {
  if (!isKnown(page)) return false;
  switch (sheet.kind) {
    case "confirm":
      return isStillMeant(page, sheet.deed);
    case "end":
      return isBeingPlayed(page, sheet);
    case "correct":
      return sheet.round <= page.state.round && Boolean(gameAt(page, sheet)?.winner);
    case "player":
      return memberOf(page, sheet.player) !== undefined;
    case "next":
      return !hasNext(page);
    case "add":
      return hasRoundsLeft(page);
    case "play-too":
      return hasRoundsLeft(page) && !page.player;
    case "results":
      return page.state.round > 0;
    default:
      return true;
  }
}

export const askerOf = ({ sheets }: Tournament): TournamentSheet | null =>
  sheets.find((sheet): sheet is TournamentSheet => ["add", "player", "end", "correct"].includes(sheet.kind)) ?? null;

/** Once the deed has worked, the sheet that asked for it closes. A new token is then shown, to be passed on. */
export function sheetsAfter({ deed, asker, sheets }: Tournament, added?: number): Tournament["sheets"] {
  const others = sheets.filter((sheet) => sheet !== asker);
  const player = deed?.type === "relink" ? deed.player : added;
  return deed && "token" in deed && player ? [...others, { kind: "link", player, token: deed.token }] : others;
}
