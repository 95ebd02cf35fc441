import { isSameJson } from "../../../kept/entries.ts";
import type { TournamentState, WallBoard } from "../../../net/protocol.d.ts";
import type { Shell } from "../../../ui/shell.ts";
import { askerOf, sheetsAfter } from "./sheets.ts";
import type { Tournament, TournamentEvent, TournamentSheet } from "./tournament.ts";

export type Arrival = Pick<Tournament, "given" | "entered" | "wantsLatest" | "isJustOpened">;

export function startTournament(shell: Shell<TournamentSheet>, arrival: Arrival & { id: string }): Tournament {
  const unheard = {
    state: null,
    heardAt: 0,
    games: null,
    boards: {},
    rounds: [],
    code: null,
    away: [],
    isNextGone: false,
  };
  const nobody = { player: null, linkedPlayer: null, isRemoved: false, isOrganiser: false };
  return { ...shell, ...arrival, ...unheard, ...nobody, link: "connecting", deed: null, asker: null, problem: null };
}

/** A board that has not changed stays the same object, so that its tile is not drawn again. */
function withBoards(boards: Tournament["boards"], news: WallBoard[], heardAt: number): Tournament["boards"] {
  const seen = news.map((one) => [one.number, { ...one, heardAt, before: boards[one.number]?.board }]);
  return { ...boards, ...Object.fromEntries(seen) };
}

/** Whoever is here when the next tournament is made goes on to it. Whoever comes later may mean to look at this one. */
function withState(page: Tournament, state: TournamentState, heardAt: number): Partial<Tournament> {
  return { state, heardAt, wantsLatest: page.wantsLatest || (page.state?.next === null && state.next !== null) };
}

function advance(page: Tournament, state: TournamentState, now: number): Partial<Tournament> {
  if (state.version < (page.state?.version ?? 0)) return {};
  return { ...withState(page, state, now), boards: state.round === page.state?.round ? page.boards : {} };
}

function welcomed(page: Tournament, event: TournamentEvent & { type: "welcome" }, now: number): Partial<Tournament> {
  const { state, code, trial, key } = event;
  const heard = {
    ...withState(page, state, now),
    code,
    boards: withBoards({}, event.boards, now),
    link: "live" as const,
  };
  // The wall is nobody's, whatever its address holds.
  if (page.id === state.watch_id) return { ...heard, problem: null };
  const { seat, organiser } = page.given;
  const isSeatRefused = seat !== null && trial.refused.includes(seat);
  const isBadLink = isSeatRefused || (organiser !== null && organiser === key && !event.organiser);
  const isSeatJudged = isSeatRefused || seat === trial.token;
  // Whoever left before they were paired is as if they had never come, and may join again.
  const player = event.removed || state.season.some((one) => one.player === event.player) ? event.player : null;
  const isAsBefore = page.link === "live" && (page.player !== null || player === null);
  return {
    ...heard,
    linkedPlayer: isSeatJudged ? null : page.linkedPlayer,
    player,
    isJustOpened: page.isJustOpened && player === null,
    isRemoved: event.removed,
    isOrganiser: event.organiser,
    away: event.away ?? [],
    given: { seat: isSeatJudged ? null : seat, organiser: organiser === key ? null : organiser },
    problem: isBadLink ? "bad_link" : isAsBefore ? page.problem : null,
  };
}

function changes(page: Tournament, event: TournamentEvent, now: number): Partial<Tournament> | undefined {
  const withoutLink = { given: { ...page.given, seat: null }, linkedPlayer: null };
  switch (event.type) {
    case "welcome":
      return welcomed(page, event, now);
    case "update":
      return advance(page, event.state, now);
    case "boards":
      return { boards: withBoards(page.boards, event.boards, now) };
    case "away":
      return { away: event.players };
    case "removed":
      return { isRemoved: true };
    case "lost":
      return page.link === "live" ? { link: "lost" } : {};
    case "fault":
    case "error":
      if (event.code === "room_not_found") return { link: "gone" };
      // Once there is a heading, that says it.
      return { problem: event.code === "unreachable" && page.state ? null : event.code };
    case "given":
      return { given: event.given, linkedPlayer: null, problem: null };
    case "link_judged":
      if (event.player === null) return { ...withoutLink, problem: "bad_link" };
      return { linkedPlayer: event.player };
    case "place_chosen":
      return { ...withoutLink, player: event.isLinked ? page.linkedPlayer : page.player };
    case "ask":
      if (!page.deed) return { deed: event.deed, asker: askerOf(page), problem: null };
      // A double tap on a new link makes two tokens.
      return isSameJson({ ...page.deed, token: "" }, { ...event.deed, token: "" }) ? {} : { problem: "too_soon" };
    case "answered":
      return {
        deed: null,
        ...(event.problem ? { problem: event.problem } : { sheets: sheetsAfter(page, event.player) }),
      };
    case "rounds":
      return { rounds: event.rounds };
    case "games":
      return { games: event.games };
    case "latest":
      return { wantsLatest: event.isWanted };
    case "next_gone":
      return { wantsLatest: false, isNextGone: true, problem: "next_gone" };
    case "entered":
      return { entered: event.entered };
    // A sheet shows only its own problem.
    case "open":
      return { problem: null };
  }
}

export function reduceTournament(page: Tournament, event: TournamentEvent, now: number): Tournament {
  return { ...page, ...changes(page, event, now) };
}
