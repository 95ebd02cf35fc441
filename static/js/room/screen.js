/** @import { State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { button, tool } from "../controls.js";
import { el, setAttributes } from "../dom.js";
import { ReviewButton } from "../review/button.js";
import { siteUrl } from "../site.js";
import { t } from "../texts.js";
import { HintPanel } from "./hint.js";
import { Lobby } from "./lobby.js";
import { LostSeatPanel } from "./lost-seat.js";
import { Menu } from "./menu.js";
import { Audience, Plate } from "./plates.js";
import { PromptPanel } from "./prompt.js";
import { tellThem } from "./sheets.js";
import { NoticePanel, StatusPanel } from "./status.js";
import { Table } from "./table.js";
import { Talk } from "./talk.js";
import { WatchSheet } from "./watch.js";

const newGameLink = () => el("a", { class: "button primary", href: siteUrl("").href }, t("room.new_game"));

/** The room's page: a table with panels round it. */
export class RoomScreen {
  #session;
  #panels;
  #status = new StatusPanel();
  #hint;
  #review;
  #again;
  #rematch;
  #tell = button({ class: "button tell", "data-action": "tell" }, () => tellThem(this.#session), t("tell.button"));
  #newGame = newGameLink();

  /**
   * @param {Session} session
   * @param {State} state
   */
  constructor(session, state) {
    const watch = new WatchSheet(session.id, state);
    const menu = new Menu(session, { openMoves: () => this.table.openMoves?.(), openWatch: () => watch.open() });
    const lobby = new Lobby(
      session,
      () => watch.open(),
      () => menu.open(),
    );
    const [far, near, audience, notice] = [new Plate("far"), new Plate("near"), new Audience(), new NoticePanel()];
    this.#review = new ReviewButton(session);
    const [prompt, talk, lostSeat] = [new PromptPanel(), new Talk(session), new LostSeatPanel(session)];
    const tools = [talk.button, tool("menu", "menu", t("menu.heading"), () => menu.open())];
    const rematch = () => session.may.includes("rematch") && session.command({ type: "offer", kind: "rematch" });
    this.#rematch = button({ class: "button primary", "data-action": "rematch" }, rematch, t("action.rematch"));
    this.#session = session;
    this.#panels = [lobby, far, near, audience, notice, prompt, talk, lostSeat, menu];
    this.#hint = new HintPanel(session, () => this.render());
    this.#again = el("div", { class: "again" }, ...this.#review.elements, this.#rematch, this.#newGame);
    this.table = new Table(session, state, () => this.render());
    this.element = el(
      "div",
      { class: "screen", "data-game": state.game },
      this.#status.element,
      notice.element,
      far.element,
      el("div", { class: "stage" }, this.table.element),
      lobby.element,
      near.element,
      el("div", { class: "floats" }, talk.bubble, prompt.element),
      el(
        "div",
        { class: "bar" },
        audience.element,
        this.#hint.element,
        this.#tell,
        this.table.controls ?? "",
        this.#again,
        el("div", { class: "tools" }, ...tools),
      ),
      lostSeat.element,
      lostSeat.sheet,
      watch.element,
      menu.element,
    );
  }

  render() {
    const { shown, sowing } = this.table;
    this.#hint.render(shown, sowing || this.table.picking);
    this.table.render(this.#hint.move);
    this.#status.render(this.#session, shown, sowing);
    for (const panel of this.#panels) panel.render(this.#session, shown);
    this.#review.point(shown);
    this.#tell.hidden = !this.#session.waitsForAbsent || shown.status !== "playing" || this.table.replaying;
    this.#again.hidden = shown.status !== "finished";
    this.#renderRematch();
    setAttributes(this.element, {
      "data-status": shown.status,
      "data-connection": this.#session.link,
      "data-replaying": this.table.replaying,
      "data-asking": this.element.querySelector(".prompt .button") !== null,
      "data-covered": this.element.querySelector(".prompt p, .hint p:not(:empty)") !== null,
    });
  }

  #renderRematch() {
    const { seats, state } = this.#session;
    const allowed = this.#session.may.includes("rematch");
    // It keeps its place while the offer stands, so that a second tap cannot land on "New game".
    const shown = allowed || (seats.length > 0 && state?.offer?.kind === "rematch");
    setAttributes(this.#rematch, { hidden: !shown, disabled: !allowed });
    this.#newGame.hidden = shown;
  }
}

/** @param {boolean} deleted whether the reader saw it go */
export function goneScreen(deleted) {
  const picture = el("div", { class: "empty-pit" });
  const explanation = el("p", { class: "quiet", hidden: deleted }, t("gone.explanation"));
  const heading = el("h1", {}, t(deleted ? "gone.deleted" : "gone.heading"));
  return el("section", { class: "gone" }, picture, heading, explanation, newGameLink());
}

/** @param {string} text */
export function waitingScreen(text) {
  return el("p", { class: "quiet connecting", role: "status" }, text);
}
