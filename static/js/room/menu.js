/** @import { ClientMessage, State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { button, makeSheet } from "../controls.js";
import { el, setText } from "../dom.js";
import { fullScreenLabel, toggleFullScreen } from "../masthead.js";
import { siteUrl } from "../site.js";
import { t } from "../texts.js";
import { nameOf, sayOf } from "../words/voice.js";
import { confirmAction, openDeviceLink, openGameLink, openRename, openRules } from "./sheets.js";

/** @typedef {{action: string, label: string, run: () => void}} Entry */
/** @typedef {{openMoves: () => void, openWatch: () => void}} Views */

/** @type {(action: string, label: string, run: () => void) => Entry} */
const entry = (action, label, run) => ({ action, label, run });

/** @type {(session: Session, action: string, label: string, command: ClientMessage, warning?: string) => Entry} */
function commandEntry(session, action, label, command, warning) {
  const send = () => session.command(command);
  return entry(action, label, warning ? () => confirmAction(label, warning, send) : send);
}

/** @type {(session: Session, state: State) => (Entry | false)[]} */
function gameEntries(session, { mode, board }) {
  const online = mode === "online";
  /** @type {(kind: "takeback" | "draw" | "count", warning?: string) => Entry | false} */
  const offer = (kind, warning) =>
    session.may.includes(kind) &&
    commandEntry(session, kind, t(online ? `action.${kind}.ask` : `action.${kind}`), { type: "offer", kind }, warning);
  const loser = session.seats.length === 1 ? session.seats[0] : (board.turn ?? "south");
  const loss = sayOf("action.resign.warning", loser, session);
  return [
    offer("takeback"),
    offer("draw", online ? undefined : t("action.draw.warning")),
    board.round !== undefined && offer("count", t("action.count.warning")),
    session.may.includes("resign") && commandEntry(session, "resign", t("action.resign"), { type: "resign" }, loss),
  ];
}

/** @type {(session: Session, state: State, views: Views) => (Entry | false)[]} */
function viewEntries(session, state, { openMoves, openWatch }) {
  return [
    state.status !== "waiting" && entry("moves", t("menu.moves"), openMoves),
    entry("rules", t("room.rules"), () => openRules(state)),
    session.seats.length > 0 && entry("game-link", t("share.game"), () => openGameLink(session.id)),
    entry("watch", t("share.watch"), openWatch),
    // An iPhone leaves it undefined.
    Boolean(document.fullscreenEnabled) && entry("full-screen", fullScreenLabel(), toggleFullScreen),
    state.status === "finished" &&
      session.seats.length > 0 &&
      entry("new-game", t("room.new_game"), () => location.assign(siteUrl(""))),
  ];
}

/** @type {(session: Session) => (Entry | false)[]} */
function seatEntries(session) {
  const { seats } = session;
  const maker = seats.includes("south") && session.key === 0;
  return [
    ...session.askableSeats.map((side) =>
      entry(`ask-${side}`, t("seat.mine", { name: nameOf(side, session) }), () => session.askForSeat(side)),
    ),
    seats.length === 1 && entry("rename", t("menu.rename"), () => openRename(session)),
    seats.length > 0 && entry("device", t("seat.device"), () => openDeviceLink(session.id)),
    ...session.revocableKeys.map((key, index) =>
      commandEntry(session, `revoke-${key}`, t("seat.revoke", { number: index + 1 }), { type: "revoke", key }),
    ),
    maker &&
      session.may.includes("free_seat") &&
      commandEntry(session, "free", t("seat.free"), { type: "free_seat" }, t("seat.free.warning")),
    maker && commandEntry(session, "delete", t("room.delete"), { type: "delete_room" }, t("room.delete.warning")),
  ];
}

/** The room's one menu. It lists only what can be done now, and follows the game while it is open. */
export class Menu {
  #session;
  #views;
  #list = el("div", { class: "entries" });
  #kept = el("p", { class: "quiet kept" });
  #shown = "";
  element = makeSheet("menu", t("menu.heading"), this.#list, this.#kept);

  /**
   * @param {Session} session
   * @param {Views} views
   */
  constructor(session, views) {
    this.#session = session;
    this.#views = views;
  }

  open() {
    this.#shown = "";
    this.element.showModal();
    this.render(this.#session);
  }

  /** @param {Session} session */
  render(session) {
    const { state, link } = session;
    if (!state || !this.element.open) return;
    setText(this.#kept, t("room.kept", { count: state.keep_days }));
    const views = viewEntries(session, state, this.#views);
    const all = link === "live" ? [gameEntries(session, state), views, seatEntries(session)] : [views];
    const groups = all.map((group) => group.filter((one) => one !== false));
    // Rebuilding would drop the focus, so it waits for a real change.
    const identity = JSON.stringify(groups);
    if (identity === this.#shown) return;
    this.#shown = identity;
    this.#list.replaceChildren(...groups.map((group) => el("div", {}, ...group.map((one) => this.#button(one)))));
  }

  /** @param {Entry} entry */
  #button({ action, label, run }) {
    const choose = () => {
      this.element.close();
      run();
    };
    return button({ "data-action": action }, choose, label);
  }
}
