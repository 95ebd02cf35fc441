import { find } from "../../kept/entries.ts";
import { readFromTab, takeFromAddress } from "../../kept/tab.ts";
import { pause } from "../../net/retry.ts";
import { loadScript } from "../../net/scripts.ts";
import { roomIdHere, served } from "../../net/site.ts";
import { startPage } from "../../ui/page.tsx";
import { addTexts } from "../../words/texts.ts";
import { followAddress } from "./effects/address.ts";
import { followKeeping } from "./effects/keeping.ts";
import { connect, followLink } from "./effects/link.ts";
import { followLooks, tipNames } from "./effects/looks.ts";
import { followOutcomes } from "./effects/outcomes.ts";
import { followPast } from "./effects/past.ts";
import { followUnsent } from "./effects/unsent.ts";
import { backOf } from "./state/looks.ts";
import { reduceRoom, startRoom, withLastKnown } from "./state/reduce.ts";
import { isKnown, type Room, type RoomEvent, type RoomSheet } from "./state/room.ts";
import { holds, isSharing } from "./state/sheets.ts";
import { isAtRest } from "./state/table.ts";
import { late } from "./view/late.ts";
import { RoomView } from "./view/screen.tsx";
import { titleOf } from "./view/status.tsx";

const GLIMPSE_MS = 5000;

type SheetsScript = typeof import("./view/sheets.tsx");

/** The bundler makes a script of what the first attempt names. Someone who is only invited has no use for it yet. */
async function loadSheets(): Promise<SheetsScript["SHEETS"]> {
  const script = import("./view/sheets.tsx").catch(() => loadScript<SheetsScript>("room-sheets"));
  const [{ SHEETS, VIEWS }] = await Promise.all([script, addTexts("room")]);
  Object.assign(late, VIEWS);
  return SHEETS;
}

startPage<Room, RoomEvent, RoomSheet>({
  start(shell) {
    const room = startRoom(shell, {
      id: roomIdHere(),
      givenToken: takeFromAddress("seat"),
      seatCode: readFromTab("seat_code") ?? "",
      putAway: readFromTab("put_away")?.split(",") ?? [],
      looks: served("games"),
      tipNames: tipNames(),
    });
    // A move that was never sent goes on from the board on which it was made, even if the present one is at hand.
    const needsLastKnown = !window.booted?.early?.heard.length || find(room.kept, "unsent", room.id);
    return needsLastKnown ? withLastKnown(room, performance.now()) : room;
  },
  reduce: reduceRoom,
  effects(store) {
    const link = connect(store);
    followAddress(store);
    followLink(store, link);
    followKeeping(store, link);
    followUnsent(store);
    followLooks(store);
    followOutcomes(store);
    followPast(store, link);
    store.watch(
      ({ glimpse }) => glimpse,
      (_, signal) => pause(GLIMPSE_MS).then(() => signal.aborted || store.dispatch({ type: "glimpsed" })),
    );
  },
  // A room that the server does not know may be on this device, if only local storage was erased.
  isSettled: ({ seats, link }) => seats.length > 0 || link === "gone",
  isBusy: (room) =>
    !isAtRest(room) || Boolean(room.pending ?? room.claim ?? room.panel) || room.sent?.isAnswered === false,
  sharedRoom: (room) => (isSharing(room) ? room.id : undefined),
  View: RoomView,
  sheets: {
    load: loadSheets,
    when: ({ state, seats }) => seats.length > 0 || (state !== null && state.status !== "waiting"),
  },
  holds,
  back: (room) => (isKnown(room) && room.link !== "gone" ? backOf(room) : null),
  title: titleOf,
  game: ({ state }) => state?.game,
  // Once seated, a player has chosen their language.
  isMastheadBare: ({ seats, link }) => seats.length > 0 && link !== "gone",
  // A player has one game at a time in a tournament.
  mayCall: ({ state, seats }, watchId) =>
    state !== null && !(seats.length > 0 && state.status === "playing" && state.tournament?.watch_id === watchId),
  focusAfterLoss: [
    ".result",
    ".replay-bar button",
    '.pit[aria-disabled="false"]',
    '[data-action="result"]',
    "button.pit",
  ],
});
