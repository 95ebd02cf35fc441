// The state of a tournament's page, its events, and what follows from it.

import { find } from "../../../kept/entries.ts";
import type { Seat } from "../../../kept/kinds.ts";
import { placeInSeason, type Role } from "../../../kept/places.ts";
import type { Trial } from "../../../net/connection.ts";
import { dueGame, gamesOf } from "../../../net/pairings.ts";
import type * as Api from "../../../net/protocol.d.ts";
import type { Shell, ShellEvent } from "../../../ui/shell.ts";
import type { Settings } from "../settings.tsx";

/** What the reader can ask of the server. */
export type Deed =
  | Api.Change
  | { type: "start"; round: number }
  | { type: "join"; name: string }
  | { type: "add"; name: string; token: string }
  | { type: "leave"; player: number }
  | { type: "leave_out"; players: number[] };

export type TournamentSheet =
  | { kind: "menu" | "results" | "invite" | "wall-link" | "play-too" }
  /** The token is made as it opens, so that trying again after a lost answer adds nobody twice. */
  | { kind: "add"; token: string }
  | { kind: "player"; player: number }
  | { kind: "link"; player: number; token: string }
  /** One ends a game that is being played, and the other changes a result. */
  | { kind: "end" | "correct"; round: number; number: number }
  | { kind: "next"; settings: Settings }
  | { kind: "confirm"; deed: Deed };

/** `heardAt` is from `performance.now()`. `before` is the board before the last move, if that was heard. */
export type SeenBoard = Api.WallBoard & { heardAt: number; before?: Api.Board };

/** The tokens from a link, until the server has judged them. */
export type Given = Record<"seat" | "organiser", string | null>;

export interface Tournament extends Shell<TournamentSheet> {
  /** The one in the page's address, which on the wall is the watch id. */
  id: string;
  link: "connecting" | "live" | "lost" | "gone";
  state: Api.TournamentState | null;
  /** When it came, by `performance.now()`. */
  heardAt: number;
  /** Whether a person has opened it, and it has yet to learn who. Any other `hello` may come from a page that was left open. */
  isJustOpened: boolean;
  /** Whether the page is to go on to the latest tournament of its season. */
  wantsLatest: boolean;
  /** Whether the next tournament is known to have been deleted by the server's operator. It can be made again. */
  isNextGone: boolean;
  /** Those that the next tournament can be of, once they are wanted. */
  games: Api.Game[] | null;
  /** The present round's, by number. */
  boards: Record<number, SeenBoard | undefined>;
  /** Every round, as last fetched for the results. */
  rounds: Api.Pairing[][];
  code: string | null;
  player: number | null;
  isRemoved: boolean;
  isOrganiser: boolean;
  away: number[];
  given: Given;
  /** Whose place the given link holds, while this browser has another's and the reader has yet to choose. */
  linkedPlayer: number | null;
  /** The watch ids of the games that this entry of the history has led to. Otherwise Back could never leave a board. */
  entered: string[];
  /** One is asked at a time, so that a double tap asks once. */
  deed: Deed | null;
  /** The sheet in which it was asked, which closes once it has worked. */
  asker: TournamentSheet | null;
  /** An error's code, `bad_link`, `too_soon` or `next_gone`. */
  problem: string | null;
}

export type KnownTournament = Tournament & { state: Api.TournamentState };

export type TournamentEvent =
  | ShellEvent<TournamentSheet>
  /** `key` is the organiser's token that the last `hello` had. */
  | (Api.TournamentMessage & { trial: Trial; key: string | null })
  | { type: "lost" }
  | { type: "fault" | "error"; code: string }
  | { type: "given"; given: Given }
  | { type: "link_judged"; player: number | null }
  | { type: "place_chosen"; isLinked: boolean }
  | { type: "ask"; deed: Deed }
  /** `player` is the one who has joined or been added. */
  | { type: "answered"; problem: string | null; player?: number }
  | { type: "rounds"; rounds: Api.Pairing[][] }
  | { type: "games"; games: Api.Game[] }
  | { type: "latest"; isWanted: boolean }
  | { type: "next_gone" }
  | { type: "entered"; entered: string[] };

export const isKnown = (page: Tournament): page is KnownTournament => page.state !== null && page.link !== "gone";

export const isWall = ({ id, state }: Tournament): boolean => id === state?.watch_id;

export const hasNext = ({ state, isNextGone }: KnownTournament): boolean => state.next !== null && !isNextGone;

export const playerOf = ({ state }: KnownTournament, number: number | null): Api.RankedPlayer | undefined =>
  state.players.find(({ player }) => player === number);

/** The season's table also has those who are left out of this tournament. */
export const memberOf = ({ state }: KnownTournament, number: number | null): Api.SeasonPlayer | undefined =>
  state.season.find(({ player }) => player === number);

/** Whether a player is not being paired, and a round is left to come back for. All play all adds one. */
export function mayReturn(page: KnownTournament, number: number | null): boolean {
  const { status, round, last_round, format } = page.state;
  return (
    Boolean(playerOf(page, number)?.resting) &&
    status !== "finished" &&
    (round < last_round || format === "round_robin")
  );
}

/** Whether a round could be paired. */
export const hasTwoReady = ({ players }: Api.TournamentState): boolean =>
  players.filter(({ left, resting }) => !left && !resting).length > 1;

/** Until somebody has, ranks mean nothing. */
export const hasAnyoneScored = ({ state }: KnownTournament): boolean => state.players.some(({ points }) => points > 0);

export const gamesIn = ({ state, rounds }: KnownTournament, round: number): Api.Pairing[] =>
  round === state.round ? gamesOf(state) : (rounds[round - 1] ?? []);

export const gameAt = (page: KnownTournament, at: { round: number; number: number }): Api.Pairing | undefined =>
  gamesIn(page, at.round).find(({ number }) => number === at.number);

/** That of the reader's place here, or else in another tournament of the season. */
export function keptToken(page: Tournament, role: Role): string | undefined {
  const season = isWall(page) ? undefined : page.state?.season_id;
  return (find(page.kept, role, page.id) ?? placeInSeason(page.kept, role, season)?.value)?.token;
}

/** A player's, in the order to try them. A link displaces a place that is here only if the reader says so. */
export function tokensOf(page: Tournament): string[] {
  const { id, kept, given } = page;
  const tokens = [
    find(kept, "player", id)?.token,
    given.seat,
    find(kept, "unconfirmed", id),
    keptToken(page, "player"),
  ];
  return [...new Set(tokens.flatMap((token) => token ?? []))];
}

/** The organiser's token. Only one can be right, so a link's is tried first. */
export const keyOf = (page: Tournament): string | null => page.given.organiser ?? keptToken(page, "organiser") ?? null;

/** The seat to which the page should now lead. Of several tabs, only the one on show does. */
export function seatToTake(page: Tournament): (Seat & { watch_id: string }) | null {
  if (!isKnown(page) || page.link !== "live" || !page.isVisible || page.given.seat) return null;
  const [due, token] = [dueGame(page.state, page.player), find(page.kept, "player", page.id)?.token];
  if (!token || !due?.watch_id || !page.boards[due.number]?.board.turn || page.entered.includes(due.watch_id))
    return null;
  const side = due.south === page.player ? "south" : "north";
  return { token, game: page.state.game, seats: [side], mode: "online", watch_id: due.watch_id };
}
