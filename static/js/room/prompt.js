/** @import { ClientMessage, State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { alertStatus, explainInstalling } from "../alerts.js";
import { button } from "../controls.js";
import { el } from "../dom.js";
import { keptGames } from "../kept-games.js";
import { roomUrl } from "../site.js";
import { shield } from "../taps.js";
import { t } from "../texts.js";
import { countText } from "../words/story.js";
import { shortened } from "../words/voice.js";
import { tellThem } from "./sheets.js";

/** @typedef {{id?: number, text: string, answers?: Partial<Record<string, () => void>>}} Prompt answers by their texts' keys */

/**
 * The most pressing thing to ask or tell the reader.
 * @param {Session} session
 * @param {State} state
 * @param {State} shown
 * @returns {Prompt | null}
 */
function promptFor(session, state, shown) {
  const { offer, seat_request: request } = state;
  const { seats, seatCode, news, untrustedKey: key } = session;
  /** @param {(accept: boolean) => ClientMessage} answer */
  const yesOrNo = (answer) => ({
    "offer.accept": () => session.command(answer(true)),
    "offer.decline": () => session.command(answer(false)),
  });
  if (seatCode) return { text: t("seat.wait", { code: seatCode }), answers: { "menu.cancel": session.withdraw } };
  if (key) {
    const done = session.deeds.map(({ deed, count }) => t(`deed.${deed}`, { count }));
    const text = [t("seat.added"), ...new Set(done)].join(" ");
    const read = () => session.trustKey(key);
    // What they did stays on show until it is read.
    const keys = session.revocableKeys.filter((added) => added > session.trusted);
    const revoke = () => {
      for (const added of keys) session.command({ type: "revoke", key: added });
    };
    return {
      id: key,
      text,
      answers: keys.length > 0 ? { "seat.added.mine": read, "seat.added.revoke": revoke } : { "news.ok": read },
    };
  }
  if (request && seats.length === 1 && request.side !== seats[0]) {
    const { code } = request;
    return { text: t("seat.asked", { code }), answers: yesOrNo((accept) => ({ type: "admit", code, accept })) };
  }
  if (offer && seats.length === 1) {
    const { kind, by } = offer;
    const instead = state.last_offer?.ending === "replaced" ? ` ${t("offer.instead")}` : "";
    const totals = kind === "count" ? ` ${countText(state.board, session)}` : "";
    if (by === seats[0]) return { text: t(`offer.${kind}.sent`) + totals };
    // The marks keep a right-to-left name from reordering the sentence.
    const name = session.names[by] ? `\u2068${shortened(session.names[by])}\u2069` : t("name.your_opponent");
    return {
      text: t(`offer.${kind}`, { name }) + totals + instead,
      answers: yesOrNo((accept) => ({ type: "answer", kind, accept })),
    };
  }
  if (news) return { text: t(`news.${news}`), answers: { "news.ok": session.dismissNews } };
  // A suggestion can wait until the seeds have fallen.
  return session.isPutOff || shown.turn_id !== state.turn_id ? null : suggestion(session, state);
}

/**
 * @param {Session} session
 * @param {State} state
 * @returns {Prompt | null}
 */
function suggestion(session, { watch_id, last_move, tournament }) {
  const { id, seats, waitsForAbsent, putOff } = session;
  const own = id === watch_id && keptGames().find((game) => game.watch_id === id);
  if (own) {
    const answers = { "seat.own.take": () => location.assign(roomUrl(own.id)), "seat.own.watch": putOff };
    return { text: t("seat.own"), answers };
  }
  const status = alertStatus();
  if (tournament || !waitsForAbsent || last_move?.side !== seats[0] || status === "on" || status === "off") return null;
  if (status === "ask") {
    return { text: t("alerts.offer"), answers: { "alerts.accept": session.turnAlertsOn, "alerts.later": putOff } };
  }
  const explain = () => {
    putOff();
    explainInstalling();
  };
  const other = status === "install" ? { "install.how": explain } : { "news.ok": putOff };
  return {
    text: status === "install" ? t("alerts.install") : `${t(`alerts.${status}`)} ${t("tell.by_hand")}`,
    answers: { "tell.button": () => tellThem(session), ...other },
  };
}

/** Offers, requests for a seat and news of them, one at a time. It never takes the focus from the board. */
export class PromptPanel {
  #shown = "null";
  element = el("div", { class: "prompt", role: "status" });

  /**
   * @param {Session} session
   * @param {State} shown the state on the board
   */
  render(session, shown) {
    const prompt = session.state && session.link === "live" ? promptFor(session, session.state, shown) : null;
    const identity = JSON.stringify(prompt);
    if (identity === this.#shown) return;
    this.#shown = identity;
    shield(this.element);
    const buttons = Object.entries(prompt?.answers ?? {}).map(([key, answer]) =>
      button({ class: key.endsWith(".accept") ? "button primary" : "button" }, () => answer?.(), t(key)),
    );
    this.element.replaceChildren(...(prompt ? [el("p", {}, prompt.text), el("div", {}, ...buttons)] : []));
  }
}
