// Says to the room what the state calls for, and brings its answers back as events.

import { restore } from "../../../kept/backup.ts";
import { isOnDevice } from "../../../kept/device.ts";
import { find } from "../../../kept/entries.ts";
import { tokenToAskWith } from "../../../kept/seats.ts";
import { playerName } from "../../../kept/settings.ts";
import { errorCode } from "../../../net/api.ts";
import type { Side } from "../../../net/protocol.d.ts";
import { pause } from "../../../net/retry.ts";
import { linkToRoom, type RoomLink } from "../../../net/room.ts";
import { hearOfBuild } from "../../../net/site.ts";
import { closeNotification } from "../../../ui/alerts.ts";
import type { Store } from "../../../ui/store.ts";
import { canSit, strangers } from "../state/heard.ts";
import type { Room, RoomEvent } from "../state/room.ts";

export type RoomStore = Store<Room, RoomEvent>;

/** A name is sent at each pause in the typing. */
const TYPING_PAUSE_MS = 400;
/** A player whose clock runs must soon learn that their connection is dead. */
const PATIENCE_ON_THE_CLOCK_MS = 4000;
/** A line that has not answered by then may never, and the reader must not take the last known board for the present. */
const PATIENCE_AT_FIRST_MS = 3000;

/** In the order to try them. A link never displaces a token that is already here. */
function tokensOf({ id, kept, givenToken }: Room): string[] {
  return [find(kept, "seat", id)?.token, givenToken, find(kept, "unconfirmed", id)].flatMap((token) => token ?? []);
}

export function connect(store: RoomStore): RoomLink {
  return linkToRoom(store.state.id, {
    tokens: () => tokensOf(store.state),
    patience() {
      const { seats, clock } = store.state;
      const isPressed = clock && !("days" in clock) && seats.some((side) => side === clock.running);
      return isPressed ? PATIENCE_ON_THE_CLOCK_MS : undefined;
    },
    onMessage: (message, trial) => store.dispatch({ ...message, trial }),
    onLost: () => store.dispatch({ type: "lost" }),
    onFault: (code) => store.dispatch({ type: "fault", code }),
  });
}

function followSeats(store: RoomStore, link: RoomLink): void {
  const { id } = store.state;
  const report = (error: unknown): void => store.dispatch({ type: "problem", code: errorCode(error) });

  async function sit(): Promise<void> {
    // A maker whose token is only in a cookie must not take their friend's seat.
    await restore();
    await link.sit(tokenToAskWith(id), playerName(store.state.kept));
  }
  store.watch(
    ({ sitting }) => sitting === "asked",
    async () => {
      const problem = await sit().then(() => null, errorCode);
      store.dispatch({ type: "sat", problem });
      // Even after a failure: the request may have worked, and only its answer been lost.
      if (problem !== "room_full") link.greet();
    },
  );

  store.listen((event, room, before) => {
    if (event.type === "ask_for_seat") {
      link
        .askForSeat(event.side, tokenToAskWith(id))
        .then(({ code }) => store.dispatch({ type: "asked", code }), report);
    }
    if (event.type === "stop_asking") {
      link.stopAsking(tokenToAskWith(id)).catch((error) => {
        // The request may still stand, and be granted.
        store.dispatch({ type: "asked", code: before.seatCode });
        report(error);
      });
    }
    if (event.type === "remove_devices") for (const key of strangers(room).keys) link.send({ type: "revoke", key });
    // Only a new welcome tells how a request ended. Its answer may have overtaken our own.
    const isAnswered = room.seatCode !== "" && room.state?.seat_request?.code !== room.seatCode;
    // The seat that was just taken may have gone to another tab with this browser's token.
    const mayBeOurs = canSit(before) && tokensOf(room).length > 0;
    // The seat has come from the cookies or another device, or has been given up in another tab.
    const [token, tokenBefore] = [room, before].map(({ kept }) => find(kept, "seat", id)?.token);
    const isSeatStale = token !== tokenBefore && Boolean(token) !== room.seats.length > 0;
    const isDue = event.type === "update" ? isAnswered || mayBeOurs : ["asked", "token_given"].includes(event.type);
    if (isDue || isSeatStale) link.greet();
  });
}

export function followLink(store: RoomStore, link: RoomLink): void {
  followSeats(store, link);
  let welcomes = 0;
  let versionOfOwnMove = 0;
  store.listen((event, { pending, sent, isVisible, clock, isRemembered, seats }, before) => {
    if (event.type === "update" && event.move && seats.includes(event.move.side))
      versionOfOwnMove = event.state.version;
    if (event.type === "welcome") {
      welcomes++;
      hearOfBuild(event.build);
    }
    // A move lost with the old socket is safe to repeat: its `turn_id` counts only once.
    if (pending && !isRemembered && (pending !== before.pending || event.type === "welcome")) link.send(pending);
    // A command is never repeated: it may no longer be meant.
    if (event.type === "command" && sent && sent !== before.sent) link.send(sent.command);
    // `performance.now()` may stand still while a phone sleeps, so the clocks are asked for afresh.
    if (isVisible && !before.isVisible && clock?.running) link.greet();
  });

  store.watch(
    ({ isRemembered, kept, id }) => isRemembered && !isOnDevice(kept, id),
    (_, signal) => pause(PATIENCE_AT_FIRST_MS).then(() => signal.aborted || store.dispatch({ type: "lost" })),
  );

  store.watch(
    ({ link, newNames, isVisible, state }) =>
      link === "live" && { newNames, isVisible, isTyped: state?.status === "waiting" },
    async ({ newNames, isVisible, isTyped }, signal) => {
      if (isVisible && isTyped) await pause(TYPING_PAUSE_MS);
      for (const [side, name] of signal.aborted ? [] : Object.entries(newNames))
        link.send({ type: "name", name, side: side as Side });
    },
  );

  // The server sends no alert of what the reader has seen, nor of their own move.
  store.watch(
    ({ state, seats, link, isVisible }) =>
      isVisible &&
      link === "live" &&
      seats.length === 1 &&
      state?.mode === "online" && { version: state.version, watchId: state.watch_id, welcomes },
    ({ version, watchId }) => {
      if (version !== versionOfOwnMove) link.send({ type: "seen", version });
      return closeNotification(watchId);
    },
  );

  store.watch(
    ({ hint }) => hint && !hint.move && !hint.problem && { turnId: hint.turnId },
    async ({ turnId }, signal) => {
      // The server's board may be ahead of ours. The state drops a hint about any other turn.
      const hint = await link.hint(signal).then(
        ({ turn_id, moves }) => ({ turnId: turn_id ?? turnId, move: moves[0] }),
        (error) => ({ turnId, problem: errorCode(error) }),
      );
      if (!signal.aborted) store.dispatch({ type: "hint", hint });
    },
  );
}
