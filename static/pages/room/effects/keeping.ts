// What the browser and the tab remember of a room.

import { find } from "../../../kept/entries.ts";
import { allKept, keep, renew } from "../../../kept/keeper.ts";
import type { Visit } from "../../../kept/kinds.ts";
import { countResult } from "../../../kept/ladder.ts";
import { forgetSeat, listedGames } from "../../../kept/seats.ts";
import { dropFromTab, keepInTab } from "../../../kept/tab.ts";
import { ask } from "../../../net/ask.ts";
import type { Trial } from "../../../net/connection.ts";
import type { State } from "../../../net/protocol.d.ts";
import { persist } from "../../../net/retry.ts";
import type { RoomLink } from "../../../net/room.ts";
import { awaited, showBadge } from "../../../net/waiting.ts";
import { strangers } from "../state/heard.ts";
import { showsPanel, showsTip, unreadChat } from "../state/looks.ts";
import { missedOf, visitAfterSeeing, visitOf } from "../state/missed.ts";
import { withoutLastKnown } from "../state/reduce.ts";
import { isKnown, type KnownRoom, type Room } from "../state/room.ts";
import type { RoomStore } from "./link.ts";
import { whenKnown } from "./past.ts";

/** The browser's storage is for seats first. */
const MOST_KEPT_MOVES = 1000;

export function changeVisit(id: string, change: Visit): void {
  keep("visit", id, { ...find(allKept(), "visit", id), ...change });
}

/** A token becomes a seat only once the server has accepted it, and stops being one when it is refused. */
function keepSeat({ id, seats, state: { game, mode, watch_id } }: KnownRoom, { token, refused }: Trial): void {
  const kept = find(allKept(), "seat", id)?.token;
  if (seats.length > 0 && token) {
    renew("seat", id, { token, game, seats, mode, watch_id });
    keep("unconfirmed", id, null);
    changeVisit(id, { wasUnseated: undefined });
  } else if (kept && [token, ...refused].includes(kept)) {
    // It may count again, as when the server's newer backup is restored after an older one.
    keep("unconfirmed", id, kept);
    keep("seat", id, null);
    changeVisit(id, { wasUnseated: true });
  }
}

function wasSeenUnfinished(room: KnownRoom, before: Room): boolean {
  const { seen } = visitOf(room);
  return before.state?.status === "playing" || (seen?.game === room.state.game_number && !seen.isOver);
}

export function followKeeping(store: RoomStore, link: RoomLink): void {
  const { id } = store.state;
  store.listen((event, room, last) => {
    if (!isKnown(room) || room.isRemembered) return;
    const before = withoutLastKnown(last);
    if (event.type === "welcome" && event.trial) keepSeat(room, event.trial);
    const seat = find(allKept(), "seat", id);
    if (seat && room.state !== before.state) keep("seat", id, { ...seat, game: room.state.game });
    if (before.givenToken && !room.givenToken) dropFromTab("seat");
    if (room.seatCode !== before.seatCode) keepInTab("seat_code", room.seatCode);
    if (room.putAway !== before.putAway) keepInTab("put_away", room.putAway.join());
    if (room.state !== before.state && room.seats.length > 0) keep("board", id, room.state);
    if (room.state !== before.state) countResult(room.state, room.seats, wasSeenUnfinished(room, before));
    if (room.isVisible && (room.shown !== before.shown || !before.isVisible)) {
      const { seen, absence } = visitAfterSeeing(room, before);
      changeVisit(id, { seen, absence });
    }
    // Whoever moves has caught up.
    if (event.type === "act" || (event.type === "look_at" && event.isCatchingUp)) changeVisit(id, { absence: null });
    const [{ absence }, missed] = [visitOf(room), event.type === "recent" ? missedOf(room) : undefined];
    if (absence && event.type === "recap_read") changeVisit(id, { absence: { ...absence, read: room.state.version } });
    if (absence && missed !== undefined) {
      changeVisit(id, { absence: missed && { ...absence, isTold: missed.moveCount < 2 && missed.recap.length === 0 } });
    }
  });

  store.watch(
    ({ isDeleted }) => isDeleted,
    () => forgetSeat(id),
  );
  store.watch(
    (room) => room.isVisible && showsPanel(room, "chat") && unreadChat(room).pop()?.version,
    (chatRead) => changeVisit(id, { chatRead }),
  );
  store.watch(
    whenKnown((room) => room.isVisible && showsTip(room) && `${room.shown.game}.${room.tip}`),
    (tip) => keep("tips", "seen", [...new Set([...(find(allKept(), "tips", "seen") ?? []), tip])].sort()),
  );
  // Whoever removed them has read what they did.
  store.watch(
    (room) => strangers(room).keys.length === 0 && room.removedKey,
    (key) => keep("trusted", id, key),
  );
  store.watch(
    ({ link }) => link === "gone",
    () => keep("board", id, null),
  );
  // Between two people a finished game cannot change, so it can be reviewed later with no network.
  store.watch(
    whenKnown(({ state: { mode, status, ply, watch_id, game_number: game }, seats, kept }) => {
      const isWanted = mode === "online" && status === "finished" && seats.length > 0 && ply <= MOST_KEPT_MOVES;
      return isWanted && !find(kept, "moves", `${watch_id}.${game}`) && { name: `${watch_id}.${game}`, game };
    }),
    async ({ name, game }, signal) => keep("moves", name, await persist(() => link.moves(game), { signal })),
  );
  store.watch(
    whenKnown(({ state, seats }) => [awaited(state, seats)]),
    () =>
      matchMedia("(display-mode: standalone)").matches &&
      showBadge(listedGames(allKept()), (room) => ask<State>(`rooms/${room}`)),
  );
}
