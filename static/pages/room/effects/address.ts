// The page's address, and the ways from it to another.

import { isOnDevice } from "../../../kept/device.ts";
import { find, listOf } from "../../../kept/entries.ts";
import { keep } from "../../../kept/keeper.ts";
import { keepInTab, takeFromAddress } from "../../../kept/tab.ts";
import { pause } from "../../../net/retry.ts";
import { siteUrl } from "../../../net/site.ts";
import { goTo } from "../../../ui/back.ts";
import { showsResult } from "../state/looks.ts";
import type { KnownRoom } from "../state/room.ts";
import type { RoomStore } from "./link.ts";
import { whenKnown } from "./past.ts";

/** Long enough to take in the result. */
const RESULT_MS = 6000;

/** A player or the organiser goes to their own page of it, even from somebody else's board. Others go to the wall. */
export function goToTournament({ id, kept, tournamentId, state }: KnownRoom): void {
  const [token, watchId] = [find(kept, "seat", id)?.token, state.tournament?.watch_id];
  // The organiser's browser may be driving the projector.
  const desks = location.search === "?wall" ? [] : listOf(kept, "organiser");
  const own = [...listOf(kept, "player"), ...desks].find(({ value }) => value.watch_id === watchId);
  if (tournamentId && token) {
    // The seat may have come here without the place, which the same token holds.
    if (!find(kept, "player", tournamentId)) keep("unconfirmed", tournamentId, token);
    goTo(`t/${tournamentId}?from=${state.watch_id}`, { replace: true, tokens: { seat: token } });
  } else goTo(`t/${own?.id ?? watchId}`);
}

export function followAddress(store: RoomStore): void {
  const { id } = store.state;
  const show = (room: string): void => history.replaceState(history.state, "", siteUrl(`r/${room}${location.search}`));
  if (!location.pathname.endsWith(id)) show(id);
  // A seat's link, opened where the room is already showing, changes only the fragment.
  addEventListener("hashchange", () => {
    const token = location.hash.includes("seat=") && takeFromAddress("seat");
    if (token) store.dispatch({ type: "token_given", token });
  });

  // The watchers' sheet may be on a projector, so it covers the players' link in the address bar too.
  store.watch(
    whenKnown(
      ({ sheets, state, kept }) =>
        sheets.some(({ kind }) => kind === "watch") && !isOnDevice(kept, id) && state.watch_id,
    ),
    (watchId, signal) => {
      keepInTab("room", id);
      show(watchId);
      signal.addEventListener("abort", () => show(id));
    },
  );

  // A player's next game finds them at the tournament. Whoever opens a finished game, or lingers, means to look at it.
  store.watch(
    whenKnown(
      (room) => room.tournamentId && room.sawEnd && showsResult(room) && room.sheets.length === 0 && !room.panel,
    ),
    async (_, signal) => {
      await pause(RESULT_MS);
      if (!signal.aborted) goToTournament(store.state as KnownRoom);
    },
  );
}
