// The page's address, and the way from it to a player's board.

import { find, listOf } from "../../../kept/entries.ts";
import { allKept, keep } from "../../../kept/keeper.ts";
import { placeInSeason } from "../../../kept/places.ts";
import { keepInTab, readFromTab, takeFromAddress } from "../../../kept/tab.ts";
import { errorCode, request } from "../../../net/api.ts";
import type { OwnGame } from "../../../net/protocol.d.ts";
import { persist } from "../../../net/retry.ts";
import { findLatest } from "../../../net/season.ts";
import { goTo } from "../../../ui/back.ts";
import type { Arrival } from "../state/reduce.ts";
import { keptToken, keyOf, seatToTake } from "../state/tournament.ts";
import type { TournamentStore } from "./link.ts";

export function readAddress(): Arrival {
  const entered = [readFromTab("entered"), new URLSearchParams(location.search).get("from")];
  const given = { seat: takeFromAddress("seat"), organiser: takeFromAddress("organiser") };
  return {
    given,
    entered: entered.flatMap((game) => game ?? []),
    wantsLatest: location.hash === "#latest",
    isJustOpened: !location.search.includes("from="),
  };
}

export function followAddress(store: TournamentStore): void {
  const { dispatch } = store;
  const { id } = store.state;
  // A link that is opened where its tournament is already showing changes only the fragment.
  addEventListener("hashchange", () => {
    if (/seat=|organiser=/.test(location.hash)) dispatch({ type: "given", given: readAddress().given });
  });

  // An alert can name only the watch id.
  store.watch(
    ({ kept }) => location.hash === "#play" && listOf(kept, "player").find(({ value }) => value.watch_id === id)?.id,
    (own) => goTo(`t/${own}`, { replace: true }),
  );

  // It may be of a tournament that this browser has yet to open, and knows only an earlier one of.
  store.watch(
    ({ kept, state }) => {
      const isNew = location.hash === "#play" && !listOf(kept, "player").some(({ value }) => value.watch_id === id);
      return isNew && placeInSeason(kept, "player", state?.season_id)?.id;
    },
    (earlier) => goTo(`t/${earlier}#latest`, { replace: true }),
  );

  // Whoever stays here must still be called to their game there.
  store.watch(
    ({ state, player }) => player && state?.next,
    (_, signal) => persist(() => findLatest(id), { signal }),
  );

  store.watch(
    // Someone who is reading a sheet is left to finish.
    ({ wantsLatest, isVisible, sheets, state }) => wantsLatest && isVisible && sheets.length === 0 && state?.next,
    async (_, signal) => {
      const onFailure = (error: unknown): void => dispatch({ type: "fault", code: errorCode(error) });
      const latest = await persist(() => findLatest(id), { signal, onFailure });
      const next = latest.id ?? latest.watch_id;
      if (next === id) return dispatch({ type: "next_gone" });
      const seat = find(allKept(), "player", next)?.token ?? keptToken(store.state, "player") ?? "";
      dispatch({ type: "latest", isWanted: false });
      goTo(`t/${next}`, { replace: true, tokens: { seat, organiser: keyOf(store.state) ?? "" } });
    },
  );

  store.watch(seatToTake, async (seat, signal) => {
    const { token, watch_id } = seat;
    const findRoom = async (): Promise<string> =>
      (await request<OwnGame>(`tournaments/${id}/game`, { token })).room ?? Promise.reject(new Error("No room yet"));
    const onFailure = (error: unknown): void => dispatch({ type: "fault", code: errorCode(error) });
    const room = await persist(findRoom, { signal, onFailure });
    // The server has just accepted the token. On a shared device, it takes the place of the opponent's.
    keep("seat", room, seat);
    keepInTab("entered", watch_id);
    dispatch({ type: "entered", entered: [watch_id] });
    goTo(`r/${room}`, { tokens: { seat: token } });
  });
}
