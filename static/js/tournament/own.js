/** @import { TournamentState } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { alertStatus, syncTournamentAlerts, turnAlertsOn } from "../alerts.js";
import { historySettled } from "../back.js";
import { button } from "../controls.js";
import { el } from "../dom.js";
import { icon } from "../icons.js";
import { playerName } from "../name.js";
import { enterRoom, seatToken } from "../seats.js";
import { siteUrl } from "../site.js";
import { keepInTab, readFromTab } from "../storage.js";
import { t } from "../texts.js";
import { field, form, nameInput, Part } from "./forms.js";
import { inSentence, pointsText } from "./words.js";

const RETRY_MS = 2000;

/** The reader's own place: a way to join, and then what comes next for them. */
export class OwnCard {
  #session;
  #triedAt = -RETRY_MS;
  element = el("section", { class: "card own" });
  #words = el("div", { role: "status" });
  #ways = new Part(el("div", { class: "ways" }));
  #said = new Part(this.#words);

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.element.append(this.#words, this.#ways.element);
  }

  /** @param {TournamentState} state */
  render(state) {
    const session = this.#session;
    const { id, player, own, organiser, games } = session;
    const mine = games.filter((game) => game.south === player || (player && game.north === player));
    const due = mine.find((game) => game.watch_id && !game.winner);
    const mayJoin = !player && state.joining && !organiser;
    this.element.hidden = id === state.watch_id || (!player && (Boolean(organiser) || state.status === "finished"));
    const lines = this.#lines(state, mine[mine.length - 1], due);
    this.#said.show(lines, () => lines.map((line, at) => el(at === 0 ? "h2" : "p", {}, line)));
    const mayAlert = Boolean(own && !own.left) && state.status !== "finished" && ["ask", "off"].includes(alertStatus());
    this.#ways.show([mayJoin, Boolean(due), mayAlert], () => {
      if (mayJoin) return [this.#joinForm(state)];
      if (due)
        return [button({ class: "button primary", "data-action": "board" }, () => this.#go(), t("tournament.go"))];
      const allow = () =>
        turnAlertsOn()
          .then(() => syncTournamentAlerts(id))
          .catch(console.warn)
          .then(() => this.render(session.state ?? state));
      return mayAlert ? [button({ "data-action": "alerts" }, allow, icon("bell"), t("tournament.alert"))] : [];
    });
    // Only once for each game in this place in the history, or Back could never leave the board.
    const entered = [readFromTab("entered"), new URLSearchParams(location.search).get("from")];
    const isNew = due && session.boards.get(due.number)?.board.turn && !entered.includes(due.watch_id);
    if (isNew && session.link === "live" && !session.isBusy && performance.now() - this.#triedAt >= RETRY_MS)
      this.#go(due.watch_id);
  }

  /** @param {TournamentState} state */
  #joinForm({ game }) {
    const name = nameInput(playerName());
    const rules = el("a", { href: siteUrl(`rules/${game}`).href }, t("room.full_rules"));
    const join = form(
      "join",
      t("tournament.join"),
      () => this.#session.join(name.value),
      field(t("tournament.your_name"), name),
    );
    return el("div", {}, join, el("p", { class: "quiet" }, t(`game.${game}.brief`), " ", rules));
  }

  /**
   * @param {TournamentState} state
   * @param {Session["games"][number]} [last] the reader's last game of this round
   * @param {Session["games"][number]} [due] the one that they should be playing
   */
  #lines({ status, joining, players, plan }, last, due) {
    const session = this.#session;
    const { player, own } = session;
    if (!player) {
      const lines = [t(joining ? "tournament.invited" : "error.joining_closed")];
      return status === "waiting" ? lines : [...lines, t("tournament.lost_link")];
    }
    if (!own || own.left) return [t("tournament.you_left")];
    const name = inSentence(session, player);
    if (status === "waiting") return [t("tournament.you_are_in", { name }), t("tournament.wait")];
    const rank = t("tournament.your_rank", { rank: own.rank, of: players.length, points: pointsText(own.points) });
    if (status === "finished") return [rank, name];
    if (due)
      return [t("tournament.you_play", { name: inSentence(session, due.south === player ? due.north : due.south) })];
    const bye = last?.north === null && t("tournament.bye", { points: last.counts ? (plan.two_games ? 2 : 1) : 0 });
    return [rank, ...(last ? (bye ? [bye] : []) : [t("tournament.not_paired")]), t("tournament.wait")];
  }

  /** @param {string | null} [watchId] of the game, if the page goes there by itself */
  async #go(watchId) {
    const session = this.#session;
    const token = seatToken(session.id);
    this.#triedAt = performance.now();
    const room = (await session.ask("game", { token }))?.room;
    if (!room || !token) return void setTimeout(() => session.state && this.render(session.state), RETRY_MS);
    for (const sheet of document.querySelectorAll("dialog")) sheet.close();
    await historySettled();
    if (watchId) keepInTab("entered", watchId);
    enterRoom(room, token);
  }
}
