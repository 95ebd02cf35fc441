/** @import { State } from "../types.js" */
/** @import { Session } from "./session.js" */
/** @import { Reader } from "./voice.js" */

import { opposite, SIDES } from "../board/position.js";
import { el, setAttributes, setText } from "../dom.js";
import { errorText, t } from "../texts.js";
import { isComputer, nameOf, sayOf } from "./voice.js";

/**
 * @param {State} state
 * @param {Reader} reader
 */
function resultText({ result, board: { stores } }, reader) {
  if (!result?.winner) return t("result.draw", { count: stores.south });
  const score = { won: stores[result.winner], lost: stores[opposite(result.winner)] };
  return sayOf("result.win", result.winner, reader, score);
}

/**
 * @param {Session} session
 * @param {State} state
 * @param {boolean} sowing
 */
function headline(session, state, sowing) {
  if (sowing) return t("status.sowing");
  if (state.status === "waiting") return t(session.canSit ? "status.invited" : "status.waiting");
  if (!state.board.turn) return resultText(state, session);
  if (session.sending) return t("status.sending");
  // The computer waits while its opponent is away.
  const opposed = session.seats.length > 0 || session.presence.connected[opposite(state.board.turn)];
  if (isComputer(state.board.turn, session) && opposed) return t("status.thinking");
  return sayOf("status.turn", state.board.turn, session);
}

/** @param {State} state */
function gameText({ game, board: { round }, options: { rounds } }) {
  const name = t(`game.${game}`);
  if (!round) return name;
  return typeof rounds === "number"
    ? t("status.round_of", { name, round, rounds })
    : t("status.round", { name, round });
}

/** Above the board: which game, whose turn, the result. */
export class StatusPanel {
  #game = el("h1");
  #headline = el("p", { class: "headline", role: "status" });
  element = el("div", { class: "status" }, this.#game, this.#headline);

  /**
   * @param {Session} session
   * @param {State} state the one on the board
   * @param {boolean} sowing
   */
  render(session, state, sowing) {
    const text = headline(session, state, sowing);
    setText(this.#game, gameText(state));
    setText(this.#headline, text);
    setAttributes(this.#headline, { "data-yours": !sowing && session.moves.length > 0 });
    if (!sowing) document.title = t("room.title", { status: text, game: t(`game.${state.game}`) });
  }
}

/** What is wrong, if anything: a lost connection or a refusal. */
export class NoticePanel {
  element = el("p", { class: "problem notice", role: "alert" });

  /** @param {Session} session */
  render({ link, problem }) {
    const lost = link === "lost" ? t("link.lost") : "";
    setText(this.element, problem ? errorText(problem) : lost);
  }
}

/** Who is here. */
export class PresencePanel {
  #sides = { south: el("li", { "data-presence": "south" }), north: el("li", { "data-presence": "north" }) };
  #watchers = el("li");
  element = el("ul", { class: "presence" }, this.#sides.south, this.#sides.north, this.#watchers);

  /**
   * @param {Session} session
   * @param {State} state
   */
  render(session, state) {
    const { presence, seats, link, canSit } = session;
    // Without a connection, what we last heard may no longer be true.
    this.element.hidden = link !== "live" || canSit;
    for (const side of SIDES) {
      const connected = presence.connected[side] || seats.includes(side);
      const hidden = seats.length > 1 || (state.status === "waiting" && !connected);
      setText(this.#sides[side], t(connected ? "presence.here" : "presence.away", { name: nameOf(side, session) }));
      setAttributes(this.#sides[side], { "data-connected": String(connected), hidden });
    }
    const count = presence.watchers;
    const watching = seats.length === 0;
    const others = count > 1 ? t("presence.you_and_others", { count: count - 1 }) : t("presence.you_watch");
    setText(this.#watchers, watching ? others : t("presence.watchers", { count }));
    setAttributes(this.#watchers, { "data-watchers": count, hidden: count === 0 && !watching });
  }
}
