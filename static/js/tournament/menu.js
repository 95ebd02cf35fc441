/** @import { Pairing, TournamentState } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { request } from "../api.js";
import { button, confirmAction, openSheet, problemLine } from "../controls.js";
import { el } from "../dom.js";
import { showRefusal } from "../problem.js";
import { seatToken } from "../seats.js";
import { ShareLink } from "../share-link.js";
import { roomUrl, siteUrl } from "../site.js";
import { t } from "../texts.js";
import { openAdding, openGame, openPrivateLink } from "./changes.js";
import { spreadsheetLink } from "./desk.js";
import { remarkOn, resultText } from "./words.js";

/** @param {Session} session */
function openResults(session) {
  const [rounds, problem] = [el("div", { class: "rounds" }), problemLine()];
  /** @type {(round: number, game: Pairing) => HTMLElement | ""} */
  const row = (round, game) => {
    const [south, north] = [game.south, game.north ?? game.leaver].map((player) =>
      el("bdi", {}, session.labelOf(player)),
    );
    const remark = el("small", {}, remarkOn(game));
    if (game.north === null && game.leaver === null)
      return game.second ? "" : el("li", {}, south, el("span", {}, t("results.bye")), remark);
    const result = el("a", { href: game.watch_id && roomUrl(game.watch_id).href }, resultText(game));
    const correct = button(
      { class: "button plain" },
      () => openGame(session, round, game, fill),
      t("tournament.correct"),
    );
    return el(
      "li",
      {},
      south,
      result,
      north,
      session.organiser && game.north && (game.watch_id || game.winner) ? correct : "",
      remark,
    );
  };
  async function fill() {
    /** @type {TournamentState | undefined} */
    const whole = await request(`tournaments/${session.id}`).catch((error) => showRefusal(problem, error));
    const sections = whole?.rounds.map((games, at) =>
      el(
        "section",
        {},
        el("h3", {}, t("results.round", { round: at + 1 })),
        el("ul", {}, ...games.map((game) => row(at + 1, game))),
      ),
    );
    if (sections) rounds.replaceChildren(...sections.reverse());
  }
  const records = el(
    "a",
    { class: "button", href: siteUrl(`api/tournaments/${session.id}/records`).href, download: true },
    t("tournament.records"),
  );
  const downloads = el("div", { class: "ways" }, spreadsheetLink(session), records);
  openSheet("results", t("tournament.results"), downloads, problem, rounds);
  fill();
}

/** @param {Session} session */
export function openMenu(session) {
  const { id, state, organiser, own } = session;
  if (!state) return;
  const isOn = state.status !== "finished";
  /** @type {(action: string, key: string, run: () => void) => HTMLElement} */
  const entry = (action, key, run) => {
    const choose = () => {
      sheet.close();
      run();
    };
    return button({ "data-action": action }, choose, t(key));
  };
  /** @type {(action: string, act: () => void) => HTMLElement} */
  const grave = (action, act) =>
    entry(action, `tournament.${action}`, () =>
      confirmAction(t(`tournament.${action}`), t(`tournament.${action}.warning`), act),
    );
  const shareWall = () => {
    const link = new ShareLink("wall", `t/${state.watch_id}`);
    link.check();
    openSheet("wall-link", t("share.wall"), link.qr, link.element);
  };
  const keepLink = () =>
    openPrivateLink(t("tournament.own_link"), `t/${id}#organiser=${organiser}`, t("tournament.own_link.advice"));
  const hasRoundsLeft = isOn && state.round < state.last_round;
  const entries = [
    state.round > 0 && entry("results", "tournament.results", () => openResults(session)),
    entry("wall-link", "share.wall", shareWall),
    organiser && hasRoundsLeft && entry("add-player", "tournament.add", () => openAdding(session, false)),
    organiser &&
      hasRoundsLeft &&
      entry("joining", state.joining ? "tournament.close" : "tournament.open", () =>
        session.change({ type: "joining", open: !state.joining }),
      ),
    organiser && entry("own-link", "tournament.own_link", keepLink),
    organiser && isOn && grave("finish", () => session.change({ type: "finish" })),
    own &&
      !own.left &&
      isOn &&
      grave("leave", () => session.change({ type: "remove", player: own.player }, seatToken(id))),
  ];
  const sheet = openSheet(
    "menu",
    t("menu.heading"),
    el("div", { class: "entries" }, ...entries.map((one) => one || "")),
  );
}
