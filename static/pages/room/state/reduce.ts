import type { Shell } from "../../../ui/shell.ts";
import { reduceHeard } from "./heard.ts";
import { reduceLooks } from "./looks.ts";
import { reducePast } from "./past.ts";
import { isKnown, type Room, type RoomEvent, type RoomSheet } from "./room.ts";
import { reduceTable } from "./table.ts";

/** `known` is what the address, the tab and the texts tell before the server does. */
export function startRoom(
  shell: Shell<RoomSheet>,
  known: Pick<Room, "id" | "givenToken" | "seatCode" | "putAway" | "tipNames">,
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
    isDeleted: false,
    seats: [],
    key: null,
    tournamentId: null,
    isSitting: false,
    pending: null,
    sent: null,
    newNames: {},
    removedKey: 0,
    news: null,
    problem: null,
    shown: null,
    queue: [],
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
  };
}

export function reduceRoom(before: Room, event: RoomEvent, now: number): Room {
  const room = reduceTable({ ...before, ...reduceHeard(before, event, now) }, event, before.state);
  return reduceLooks(isKnown(room) ? reducePast(room, event, before.shown) : room, event, before.shown);
}
