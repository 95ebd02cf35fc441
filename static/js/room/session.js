// Ties a room's model to its socket and to the browser's storage. Nothing here draws.

/** @import { ClientMessage, Movement, ServerMessage, Side, State } from "../protocol.js" */
/** @import { Act, Event } from "./model.js" */

import { closeNotification, startWorker, syncAlerts, turnAlertsOn } from "../alerts.js";
import { errorCode, fetchState, request, requestSeat, takeSeat } from "../api.js";
import { Connection } from "../connection.js";
import { forgetGame, keptGames, rememberGame, syncGames, unlistGame } from "../kept-games.js";
import { countResult } from "../ladder.js";
import { playerName } from "../name.js";
import { ensureToken, seatToken, takeSpareToken, watchToken } from "../seats.js";
import { reloadFor } from "../site.js";
import { keepInTab, readFromTab, readStored, store } from "../storage.js";
import { awaited, showBadge } from "../waiting.js";
import { isRepeat, reduce, replies, start } from "./model.js";

/**
 * @typedef {object} Listener
 * @property {(state: State, movement?: Movement) => void} onState with a movement only if it follows the state before
 * @property {() => void} onChange anything about the session has changed
 *
 * @typedef {ReturnType<typeof openSession>} Session the present model, and what can be asked of the room
 */

/**
 * @param {string} id
 * @param {Listener} listener
 */
export function openSession(id, listener) {
  const model = start({
    id,
    wasSeated: keptGames().some((game) => game.id === id),
    trusted: Number(readStored(`trusted.${id}`)),
    seatCode: readFromTab("seat_code") ?? "",
    isPutOff: Boolean(readFromTab("put_off")),
  });
  /** The last version that the server has been told is seen, on this socket. */
  let seen = 0;
  let isKept = false;
  /** @type {Connection<ServerMessage>} */
  const connection = new Connection(`rooms/${id}`, {
    token: () => seatToken(id),
    spareToken: () => takeSpareToken(id),
    onMessage: (/** @type {ServerMessage} */ message) => dispatch(message),
    onLost: () => dispatch({ type: "lost" }),
    onFault: (code) => dispatch({ type: "fault", code }),
  });
  watchToken(id, () => connection.hello());
  // `performance.now()` may stand still while a phone sleeps, so the clocks are asked for afresh.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && model.state?.clock?.running) connection.hello();
    see();
  });

  function see() {
    const { state, seats, link } = model;
    if (document.hidden || link !== "live" || seats.length !== 1 || state?.mode !== "online") return;
    if (state.version <= seen) return;
    seen = state.version;
    connection.see(seen);
    closeNotification(state.watch_id).catch(console.warn);
  }

  /** @param {State} state */
  function keep({ game, mode, watch_id }) {
    rememberGame({ id, game, seats: model.seats, mode, watch_id });
    if (isKept) return;
    isKept = true;
    syncGames().then((worked) => {
      isKept = worked;
    });
    startWorker()
      .then(() => syncAlerts(id))
      .then(listener.onChange);
  }

  /** @param {Event} event */
  function dispatch(event) {
    const before = { ...model };
    const { state, seats, seatCode, deleted } = Object.assign(model, reduce(model, event, performance.now()));
    if (seatCode !== before.seatCode) keepInTab("seat_code", seatCode);
    if (deleted && !before.deleted) {
      forgetGame(id);
      syncGames();
    }
    if (event.type === "welcome") {
      seen = 0;
      if (seats.length > 0) keep(event.state);
      else if (before.wasSeated) {
        isKept = false;
        unlistGame(id);
        syncGames();
      }
      reloadFor(event.build);
    }
    // The seat that was just taken may have gone to another tab with this browser's token.
    if (event.type === "update" && before.canSit && seatToken(id)) connection.hello();
    for (const reply of replies(model, event)) {
      if (reply.type === "hello") connection.hello();
      else connection.send(reply);
    }
    if (state && state !== before.state) {
      const follows = event.type === "update" && state.version - 1 === before.state?.version;
      countResult(state, seats);
      listener.onState(state, follows ? event : undefined);
      const isNew = !before.state || awaited(before.state, seats) !== awaited(state, seats);
      if (isNew && matchMedia("(display-mode: standalone)").matches) showBadge(keptGames(), fetchState);
    }
    see();
    listener.onChange();
  }

  /** @param {string | null} code */
  const report = (code) => dispatch({ type: "problem", code });

  return Object.assign(model, {
    report,
    dismissNews: () => dispatch({ type: "dismissed" }),
    turnAlertsOn: () => turnAlertsOn().catch(console.warn).then(listener.onChange),
    putOff() {
      keepInTab("put_off", "yes");
      dispatch({ type: "put_off" });
    },
    /** @param {string} name empty for none */
    rename: (name) => dispatch({ type: "renamed", name }),

    /** @param {Act} act */
    act(act) {
      if (!model.pending) dispatch({ type: "acted", act });
    },

    /**
     * Unlike a move, a command is never repeated after a lost connection: it may no longer be meant.
     * @param {ClientMessage} command
     */
    command(command) {
      if (!isRepeat(model, command, performance.now())) dispatch({ type: "commanded", command });
    },

    /** @param {number} key */
    trustKey(key) {
      store(`trusted.${id}`, String(key));
      dispatch({ type: "trusted", key });
    },

    /** @param {Side} side */
    askForSeat(side) {
      requestSeat(id, side, ensureToken(id)).then(
        ({ code }) => dispatch({ type: "asked", code }),
        (error) => report(errorCode(error)),
      );
    },

    withdraw() {
      dispatch({ type: "withdrawn" });
      request(`rooms/${id}/seat-requests`, { token: seatToken(id) }, "DELETE").catch((error) =>
        report(errorCode(error)),
      );
    },

    async sit() {
      if (model.sitting) return;
      dispatch({ type: "sitting" });
      // A maker whose token is only in a cookie must not take their friend's seat.
      const isKnown = seatToken(id) || (await window.booted?.synced) || (await syncGames());
      if (!isKnown) return dispatch({ type: "sat", code: "unreachable" });
      dispatch({ type: "sat", code: await takeSeat(id, ensureToken(id), playerName()).then(() => null, errorCode) });
    },
  });
}
