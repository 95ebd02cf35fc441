/** @import { State } from "../types.js" */
/** @import { Session } from "./session.js" */

import { openSheet, tool } from "../controls.js";
import { el, setAttributes } from "../dom.js";
import { learnLinks } from "../links.js";
import { fullScreenLabel, toggleFullScreen } from "../masthead.js";
import { siteUrl } from "../site.js";
import { optionText, t } from "../texts.js";
import { HintPanel } from "./hint.js";
import { Lobby } from "./lobby.js";
import { Audience, Plate } from "./plates.js";
import { ReviewButton } from "./review-button.js";
import { NoticePanel, StatusPanel } from "./status.js";
import { Table } from "./table.js";
import { WatchSheet } from "./watch.js";

const newGameLink = () => el("a", { class: "button primary", href: siteUrl("").href }, t("room.new_game"));

/** @param {State} state */
function openRules({ game, options }) {
  const settings = Object.entries(options).map(([name, value]) =>
    el("li", {}, t("room.setting", { name: t(`option.${name}`), setting: optionText(name, value) })),
  );
  const rules = el("p", {}, t(`game.${game}.rules`));
  openSheet("how", t("room.rules"), rules, el("ul", { class: "quiet" }, ...settings), learnLinks(game));
}

function fullScreenTool() {
  const element = tool("full-screen", "expand", fullScreenLabel(), toggleFullScreen);
  element.hidden = !document.fullscreenEnabled;
  document.addEventListener("fullscreenchange", () => {
    setAttributes(element, { "aria-label": fullScreenLabel(), title: fullScreenLabel() });
  });
  return element;
}

/** The room's page: a table with panels round it. */
export class RoomScreen {
  #session;
  #panels;
  #status = new StatusPanel();
  #full = el("p", { class: "quiet full" }, t("room.full"));
  #hint;
  #again;

  /**
   * @param {Session} session
   * @param {State} state
   */
  constructor(session, state) {
    const watch = new WatchSheet(session.id, state);
    const lobby = new Lobby(session, () => watch.open());
    const [far, near, audience, notice] = [new Plate("far"), new Plate("near"), new Audience(), new NoticePanel()];
    const review = new ReviewButton(session);
    const tools = [
      tool("rules", "help", t("room.rules"), () => openRules(state)),
      tool("watch", "eye", t("share.watch"), () => watch.open()),
      tool("moves", "menu", t("menu.moves"), () => this.table.openMoves?.()),
      fullScreenTool(),
    ];
    this.#session = session;
    this.#panels = [lobby, far, near, audience, notice, review];
    this.#hint = new HintPanel(session, () => this.render());
    this.#again = el("div", { class: "again" }, ...review.elements, newGameLink());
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
      el(
        "div",
        { class: "bar" },
        audience.element,
        this.#hint.element,
        this.table.controls ?? "",
        this.#again,
        el("div", { class: "tools" }, ...tools),
      ),
      this.#full,
      watch.element,
    );
  }

  render() {
    const { shown, sowing } = this.table;
    this.#hint.render(shown, sowing);
    this.table.render(this.#hint.move);
    this.#status.render(this.#session, shown, sowing);
    for (const panel of this.#panels) panel.render(this.#session, shown);
    this.#again.hidden = shown.status !== "finished";
    this.#full.hidden = !this.#session.crowdedOut || shown.mode !== "online";
    setAttributes(this.element, { "data-status": shown.status, "data-connection": this.#session.link });
  }
}

export function goneScreen() {
  const picture = el("div", { class: "empty-pit" });
  const explanation = el("p", { class: "quiet" }, t("gone.explanation"));
  return el("section", { class: "gone" }, picture, el("h1", {}, t("gone.heading")), explanation, newGameLink());
}

/** @param {string} text */
export function waitingScreen(text) {
  return el("p", { class: "quiet connecting", role: "status" }, text);
}
