/** @import { Side, State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { opposite } from "../board/position.js";
import { el, setAttributes, setText } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../texts.js";
import { nameOf, nearSide } from "../words/voice.js";
import { ClockFace } from "./clock.js";

/** A player's name, whether they are here, whether the turn is theirs, their wins and their time. */
export class Plate {
  #place;
  #name = el("bdi", { "aria-hidden": "true" });
  #away = el("small", { "aria-hidden": "true" }, t("presence.away_tag"));
  #spoken = el("span", { class: "unseen" });
  #wins = el("span", { class: "wins", role: "img" });
  #clock = new ClockFace();

  /** @param {"near" | "far"} place */
  constructor(place) {
    this.#place = place;
    this.element = el(
      "p",
      { class: `plate ${place}` },
      this.#name,
      this.#away,
      this.#spoken,
      this.#wins,
      this.#clock.element,
    );
  }

  /**
   * @param {Session} session
   * @param {State} state
   */
  render(session, state) {
    const { presence, seats, link } = session;
    /** @type {Side} */
    const side = this.#place === "near" ? nearSide(session) : opposite(nearSide(session));
    const name = session.names[side] ?? nameOf(side, session);
    const connected = presence.connected[side] || seats.includes(side);
    // Without a connection, what we last heard may no longer be true.
    const known = link === "live" && seats.length < 2;
    setText(this.#name, name);
    setText(this.#spoken, known ? t(connected ? "presence.here" : "presence.away", { name }) : name);
    this.#away.hidden = !known || connected;
    const wins = t("score.wins", { count: state.score[side] });
    const firstGame = state.game_number === 1 && (state.status !== "finished" || Boolean(state.tournament));
    setText(this.#wins, String(state.score[side]));
    setAttributes(this.#wins, { "aria-label": wins, title: wins, hidden: firstGame });
    this.#clock.render(session, side);
    setAttributes(this.element, {
      "data-presence": side,
      "data-connected": known && String(connected),
      "data-timed": Boolean(state.clock),
      "data-to-move": state.board.turn === side,
      hidden: state.status === "waiting",
    });
  }
}

/** How many are watching, and whether the reader is one of them. */
export class Audience {
  #words = el("span");
  #count = el("b", { "aria-hidden": "true" });
  element = el("p", { class: "audience" }, icon("eye"), this.#count, this.#words);

  /** @param {Session} session */
  render({ presence: { watchers: count }, seats, link, canSit }) {
    const watching = seats.length === 0;
    const others = count > 1 ? t("presence.you_and_others", { count: count - 1 }) : t("presence.you_watch");
    setText(this.#words, watching ? others : t("presence.watchers", { count }));
    // A player's bar has little room, and shows only the number.
    setAttributes(this.#words, { class: !watching && "unseen" });
    setText(this.#count, watching ? "" : String(count));
    const hidden = link !== "live" || canSit || (count === 0 && !watching);
    setAttributes(this.element, { "data-watchers": count, hidden });
  }
}
