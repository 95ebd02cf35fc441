/** @import { ClientMessage, State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { button, confirmAction, makeSheet } from "../controls.js";
import { el, setText } from "../dom.js";
import { shield } from "../taps.js";
import { t } from "../texts.js";
import { countText } from "../words/story.js";
import { nameOf, sayOf } from "../words/voice.js";
import { openDeviceLink, openGameLink, openRename, openRules } from "./sheets.js";
import { goToTournament } from "./tournament.js";

/** @typedef {{action: string, label: string, run: () => void, warning?: string}} Entry with a warning, it asks first */

/** @type {(action: string, label: string, run: () => void) => Entry} */
const entry = (action, label, run) => ({ action, label, run });

/** @type {(session: Session, action: string, label: string, command: ClientMessage, warning?: string) => Entry} */
function commandEntry(session, action, label, command, warning) {
  return { action, label, warning, run: () => session.command(command) };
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
    board.round !== undefined && offer("count", `${t("action.count.warning")} ${countText(board, session)}`),
    session.may.includes("resign") && commandEntry(session, "resign", t("action.resign"), { type: "resign" }, loss),
    ...session.askableSeats.map((side) =>
      entry(`ask-${side}`, t("seat.mine", { name: nameOf(side, session) }), () => session.askForSeat(side)),
    ),
  ];
}

/** @type {(session: Session, state: State, openWatch: () => void) => (Entry | false)[]} */
function viewEntries(session, state, openWatch) {
  const { id, seats } = session;
  return [
    Boolean(state.tournament) && entry("tournament", t("room.tournament"), () => goToTournament(session)),
    entry("rules", t("room.rules"), () => openRules(state)),
    seats.length > 0 && !state.tournament
      ? entry("game-link", t("share.game"), () => openGameLink(id, openWatch))
      : entry("watch", t("share.watch"), openWatch),
  ];
}

/** @type {(session: Session) => (Entry | false)[]} */
function seatEntries(session) {
  const { seats } = session;
  if (session.state?.tournament) return [];
  const maker = seats.includes(session.maker) && session.key === 0;
  return [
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
  #openWatch;
  #groups = [el("div"), el("div"), el("div")];
  #kept = el("p", { class: "quiet kept" });
  #more = el("details", {}, el("summary", { "data-action": "more" }, t("menu.more")), this.#groups[2]);
  #shown = "";
  /** @type {Entry[]} */
  #entries = [];
  /** @type {{sheet: HTMLDialogElement, action: string, game: string} | null} a confirmation, and what it is about */
  #asking = null;
  element = makeSheet(
    "menu",
    t("menu.heading"),
    el("div", { class: "entries" }, ...this.#groups.slice(0, 2), this.#more),
    this.#kept,
  );

  /**
   * @param {Session} session
   * @param {() => void} openWatch
   */
  constructor(session, openWatch) {
    this.#session = session;
    this.#openWatch = openWatch;
  }

  open() {
    this.#shown = "";
    this.#more.open = false;
    this.element.showModal();
    this.render(this.#session);
  }

  /** @param {Session} session */
  render(session) {
    const { state, link } = session;
    if (!state || !(this.element.open || this.#asking?.sheet.open)) return;
    const all = [gameEntries(session, state), viewEntries(session, state, this.#openWatch), seatEntries(session)];
    const groups = all.map((group, index) =>
      link === "live" || index === 1 ? group.filter((one) => one !== false) : [],
    );
    this.#follow(groups.flat());
    setText(this.#kept, t("room.kept", { count: state.keep_days }));
    // Rebuilding would drop the focus, so it waits for a real change.
    const identity = groups
      .flat()
      .map(({ label }) => label)
      .join();
    if (identity === this.#shown) return;
    this.#shown = identity;
    shield(this.element);
    this.#more.hidden = groups[2].length === 0;
    for (const [index, group] of groups.entries()) {
      this.#groups[index].replaceChildren(...group.map((one) => this.#button(one)));
    }
  }

  /** Tells one game from the next, and from its own end. */
  get #game() {
    return `${this.#session.state?.game_number} ${this.#session.state?.status}`;
  }

  /**
   * A confirmation must not outlive what it asks about, nor show totals that have changed.
   * @param {Entry[]} entries
   */
  #follow(entries) {
    this.#entries = entries;
    if (!this.#asking) return;
    const { sheet, action, game } = this.#asking;
    const [warning, words] = [entries.find((one) => one.action === action)?.warning, sheet.querySelector("p")];
    if (!warning || game !== this.#game) sheet.close();
    else if (words) setText(words, warning);
  }

  /** @param {Entry} entry */
  #button({ action, label, run }) {
    const choose = () => {
      const warning = this.#entries.find((one) => one.action === action)?.warning;
      this.element.close();
      if (warning) this.#asking = { sheet: confirmAction(label, warning, run), action, game: this.#game };
      else run();
    };
    return button({ "data-action": action }, choose, label);
  }
}
