/** @import { State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { button, tool } from "../controls.js";
import { el, setAttributes } from "../dom.js";
import { siteUrl } from "../site.js";
import { t } from "../texts.js";
import { Lobby } from "./lobby.js";
import { LostSeatPanel } from "./lost-seat.js";
import { Menu } from "./menu.js";
import { wideScreen } from "./panel.js";
import { Audience, Plate } from "./plates.js";
import { PromptPanel } from "./prompt.js";
import { ResultCard } from "./result.js";
import { tellThem } from "./sheets.js";
import { NoticePanel, StatusPanel } from "./status.js";
import { Table } from "./table.js";
import { Talk } from "./talk.js";
import { WatchSheet } from "./watch.js";

/** The room's page: a table with panels round it. */
export class RoomScreen {
  #session;
  #panels;
  #status = new StatusPanel();
  #result;
  #tell = button({ class: "button tell", "data-action": "tell" }, () => tellThem(this.#session), t("tell.button"));

  /**
   * @param {Session} session
   * @param {State} state
   */
  constructor(session, state) {
    const render = () => this.render();
    const watch = new WatchSheet(session.id, state);
    const menu = new Menu(session, () => watch.open());
    const lobby = new Lobby(
      session,
      () => watch.open(),
      () => menu.open(),
    );
    const [far, near, audience, notice] = [new Plate("far"), new Plate("near"), new Audience(), new NoticePanel()];
    const [prompt, talk, lostSeat] = [new PromptPanel(), new Talk(session, render), new LostSeatPanel(session)];
    this.#session = session;
    this.#panels = [lobby, far, near, audience, notice, prompt, talk, lostSeat, menu];
    this.#result = new ResultCard(session, render);
    this.table = new Table(session, state, render);
    const { element, words, controls, movesPanel } = this.table;
    const tools = [movesPanel.button, talk.panel.button, tool("menu", "menu", t("menu.heading"), () => menu.open())];
    words.append(talk.bubble, prompt.element);
    this.element = el(
      "div",
      { class: "screen", "data-game": state.game },
      this.#status.element,
      notice.element,
      lobby.element,
      far.element,
      this.#result.element,
      element,
      near.element,
      el(
        "div",
        { class: "bar" },
        audience.element,
        this.#tell,
        controls,
        this.#result.button,
        el("div", { class: "tools" }, ...tools),
      ),
      el("div", { class: "side" }, movesPanel.element, talk.panel.element),
      lostSeat.element,
      lostSeat.sheet,
      watch.element,
      menu.element,
    );
    wideScreen.addEventListener("change", render);
  }

  render() {
    const [{ shown, sowing }, focused] = [this.table, document.activeElement];
    this.table.render();
    const { replaying } = this.table;
    this.#status.render(this.#session, shown, sowing);
    for (const panel of this.#panels) panel.render(this.#session, shown);
    this.#result.render(shown, !sowing && !replaying);
    this.#tell.hidden =
      !this.#session.waitsForAbsent || shown.status !== "playing" || replaying || Boolean(shown.tournament);
    setAttributes(document.body, { "data-seated": this.#session.seats.length > 0 });
    setAttributes(this.element, {
      "data-status": shown.status,
      "data-connection": this.#session.link,
      "data-replaying": replaying,
      "data-asking": this.element.querySelector(".prompt p, .round-summary:not([hidden])") !== null,
    });
    // What had the focus may have gone, as Rematch does, and the keyboard must not start again from the top.
    const isLost = focused instanceof HTMLElement && focused !== document.body && focused.getClientRects().length === 0;
    const hasMoved = ![focused, document.body].includes(document.activeElement);
    if (isLost && !hasMoved && !document.querySelector("dialog[open]")) this.table.focus();
  }
}

/** @param {boolean} deleted whether the reader saw it go */
export function goneScreen(deleted) {
  const picture = el("div", { class: "empty-pit" });
  const explanation = el("p", { class: "quiet", hidden: deleted }, t("gone.explanation"));
  const heading = el("h1", {}, t(deleted ? "gone.deleted" : "gone.heading"));
  const newGame = el("a", { class: "button primary", href: siteUrl("").href }, t("room.new_game"));
  return el("section", { class: "gone" }, picture, heading, explanation, newGame);
}

/** @param {string} text */
export function waitingScreen(text) {
  return el("p", { class: "quiet connecting", role: "status" }, text);
}
