// Keeps the home page true for as long as it is open.

import { isOnDevice } from "../../kept/device.ts";
import { find } from "../../kept/entries.ts";
import { allKept, keep } from "../../kept/keeper.ts";
import { ROLES } from "../../kept/places.ts";
import { listedGames } from "../../kept/seats.ts";
import { errorCode, request } from "../../net/api.ts";
import { ask } from "../../net/ask.ts";
import type { Expiry, GameList, State, TournamentState } from "../../net/protocol.d.ts";
import { pause, persist } from "../../net/retry.ts";
import { findLatest } from "../../net/season.ts";
import { showBadge } from "../../net/waiting.ts";
import type { Store } from "../../ui/store.ts";
import {
  type Checked,
  DAY_MS,
  finishedTournaments,
  type Home,
  type HomeEvent,
  mayChange,
  type Row,
  rowsOf,
  runningTournaments,
} from "./state.ts";

const REFRESH_MS = 5000;
/** A hidden tab only keeps its title true. */
const HIDDEN_REFRESH_MS = 30_000;
/** How many days ahead a row says that its room will be deleted. */
export const NOTICE_DAYS = 5;
const UNDO_MS = 15_000;

async function check({ game: { id }, state: before, daysLeft }: Row): Promise<Checked> {
  try {
    const state = await ask<State>(`rooms/${id}`);
    if (isOnDevice(allKept(), id)) return { state };
    if (find(allKept(), "seat", id) && find(allKept(), "board", id)?.version !== state.version)
      keep("board", id, state);
    // The date says only whether the end can be near. Time in which the server was off does not count.
    const mayBeNear = Math.abs(Date.now() - state.moved_at) / DAY_MS >= state.keep_days - NOTICE_DAYS;
    // A running score is worth a warning, but one game that is over is not.
    const isDone = state.status === "finished" && state.game_number === 1;
    // Nothing is deleted while its clock runs.
    if (!mayBeNear || isDone || state.clock?.running) return { state };
    if (daysLeft !== undefined && before?.version === state.version) return { state, daysLeft };
    return { state, daysLeft: (await request<Expiry>(`rooms/${id}/expiry`).catch(console.warn))?.days_left };
  } catch (error) {
    return errorCode(error) === "room_not_found" ? "gone" : "unknown";
  }
}

async function checkTournament(id: string, signal: AbortSignal): Promise<void> {
  const facts = await persist(() => request<TournamentState>(`tournaments/${id}`), { signal }).then(
    ({ name, game, watch_id, status }) => ({ name, game, watch_id, isOver: status === "finished" }),
    (error) => (errorCode(error) === "room_not_found" ? { isOver: true } : {}),
  );
  for (const kind of ROLES) {
    const place = find(allKept(), kind, id);
    if (place) keep(kind, id, { ...place, ...facts });
  }
}

export function followHome(store: Store<Home, HomeEvent>): void {
  const { dispatch } = store;
  const onFailure = (error: unknown): void => dispatch({ type: "home", facts: { problem: errorCode(error) } });
  persist(() => ask<GameList>("games"), { onFailure }).then(
    ({ games }) => dispatch({ type: "home", facts: { games, problem: null } }),
    console.warn,
  );

  let wasVisible = false;
  store.watch(
    ({ kept, isVisible }) => ({
      ids: listedGames(kept)
        .map(({ id }) => id)
        .sort(),
      isVisible,
    }),
    async ({ isVisible }, signal) => {
      // Any game may have been played in another tab meanwhile.
      let checksAll = isVisible && !wasVisible;
      wasVisible = isVisible;
      while (!signal.aborted) {
        const due = rowsOf(store.state).filter((row) => checksAll || mayChange(row, Date.now()));
        const rooms = Object.fromEntries(await Promise.all(due.map(async (row) => [row.game.id, await check(row)])));
        dispatch({ type: "checked", rooms });
        const rows = rowsOf(store.state);
        showBadge(listedGames(allKept()), async (id) => rows.find(({ game }) => game.id === id)?.state ?? null);
        // No more than a request a second, however many games there are.
        await pause(Math.max(isVisible ? REFRESH_MS : HIDDEN_REFRESH_MS, checksAll ? 0 : due.length * 1000));
        checksAll = false;
      }
    },
  );
  store.watch(
    // Once a minute, since a tournament's state is large.
    (home) =>
      home.isVisible && {
        ids: runningTournaments(home)
          .map(({ id }) => id)
          .sort(),
        minute: Math.floor(home.now / 60_000),
      },
    ({ ids }, signal) => Promise.all(ids.map((id) => checkTournament(id, signal))),
  );
  // A tournament that is over may have a next.
  store.watch(
    (home) => home.isVisible && { places: finishedTournaments(home), hour: Math.floor(home.now / 3_600_000) },
    ({ places }, signal) =>
      Promise.all(places.map(({ id }) => persist(() => findLatest(id), { signal }).catch(() => {}))),
  );
  store.watch(
    ({ removed }) => removed.length,
    (_, signal) => pause(UNDO_MS).then(() => signal.aborted || dispatch({ type: "home", facts: { removed: [] } })),
  );
}
