import { readFromTab, takeFromAddress } from "../../kept/tab.ts";
import { pause } from "../../net/retry.ts";
import { roomIdHere, served } from "../../net/site.ts";
import { startPage } from "../../ui/page.tsx";
import { hasText } from "../../words/texts.ts";
import { followAddress } from "./effects/address.ts";
import { followKeeping } from "./effects/keeping.ts";
import { connect, followLink } from "./effects/link.ts";
import { followPast } from "./effects/past.ts";
import { backOf } from "./state/looks.ts";
import { reduceRoom, startRoom } from "./state/reduce.ts";
import { isKnown, type Room, type RoomEvent, type RoomSheet } from "./state/room.ts";
import { holds } from "./state/sheets.ts";
import { RoomView } from "./view/screen.tsx";
import { RoomSheetView } from "./view/sheets.tsx";
import { titleOf } from "./view/status.tsx";

/** The moments that can have a tip. A game has one for those that it has the text `game.GAME.tip.NAME` for. */
const TIPS = ["start", "tuzdyk", "capture", "four", "extra_turn", "relay", "must_feed"];
const GLIMPSE_MS = 5000;

startPage<Room, RoomEvent, RoomSheet>({
  start: (shell) =>
    startRoom(shell, {
      id: roomIdHere(),
      givenToken: takeFromAddress("seat"),
      seatCode: readFromTab("seat_code") ?? "",
      putAway: readFromTab("put_away")?.split(",") ?? [],
      tipNames: TIPS.filter((name) => hasText(`game.${served("games")}.tip.${name}`)),
    }),
  reduce: reduceRoom,
  effects(store) {
    const link = connect(store);
    followAddress(store);
    followLink(store, link);
    followKeeping(store);
    followPast(store, link);
    store.watch(
      ({ glimpse }) => glimpse,
      (_, signal) => pause(GLIMPSE_MS).then(() => signal.aborted || store.dispatch({ type: "glimpsed" })),
    );
  },
  View: RoomView,
  SheetView: RoomSheetView,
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
