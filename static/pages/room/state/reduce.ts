import { find } from "../../../kept/entries.ts";
import type { Shell } from "../../../ui/shell.ts";
import { reduceHeard } from "./heard.ts";
import { reduceLooks } from "./looks.ts";
import { reducePast } from "./past.ts";
import { isKnown, type Room, type RoomEvent, type RoomSheet } from "./room.ts";
import { reduceTable } from "./table.ts";

/** `known` is what the address, the tab and the texts tell before the server does. */
export function startRoom(
  shell: Shell<RoomSheet>,
  known: Pick<Room, "id" | "givenToken" | "seatCode" | "putAway" | "looks" | "tipNames">,
): Room {
  return {
    ...shell,
    ...known,
    state: null,
    clock: null,
    heardAt: 0,
    chat: [],
    presence: { connected: { south: false, north: false }, watchers: 0 },
    link: "connecting",
    isRemembered: false,
    isDeleted: false,
    seats: [],
    key: null,
    tournamentId: null,
    sitting: null,
    pending: null,
    isPendingResumed: false,
    sent: null,
    newNames: {},
    removedKey: 0,
    news: null,
    problem: null,
    shown: null,
    queue: [],
    outcomes: null,
    early: null,
    stepCount: 0,
    sawItHappen: false,
    plies: [],
    claim: null,
    hint: null,
    tip: null,
    earlierGame: null,
    list: null,
    page: null,
    hasPastFailed: false,
    replay: null,
    recent: null,
    panel: null,
    glimpse: null,
    isLinkRevealed: false,
    sawEnd: false,
    games: null,
  };
}

/** A room that shows the reader's last known board until it is told the present one. */
export function withLastKnown(room: Room, now: number): Room {
  const [seat, state] = [find(room.kept, "seat", room.id), find(room.kept, "board", room.id)];
  if (!seat || !state) return room;
  const age = Math.max(0, Date.now() - (room.kept.get(`board.${room.id}`)?.time ?? 0));
  const unsent = find(room.kept, "unsent", room.id);
  const pending = unsent?.turn_id === state.turn_id ? unsent : null;
  return {
    ...room,
    pending,
    isPendingResumed: pending !== null,
    state,
    shown: state,
    seats: seat.seats,
    clock: state.clock,
    heardAt: now - age,
    isRemembered: true,
  };
}

/** What was only remembered does not count as seen, so the first welcome is taken as on a fresh load. */
export const withoutLastKnown = (room: Room): Room =>
  room.isRemembered && !room.pending ? { ...room, state: null, shown: null, queue: [] } : room;

export function reduceRoom(last: Room, event: RoomEvent, now: number): Room {
  const before = event.type === "welcome" ? withoutLastKnown(last) : last;
  const room = reduceTable({ ...before, ...reduceHeard(before, event, now) }, event, before.state);
  return reduceLooks(isKnown(room) ? reducePast(room, event, before.shown) : room, event, before.shown);
}
