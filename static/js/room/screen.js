/** @import { State } from "../types.js" */
/** @import { Session } from "./session.js" */

import { el, setAttributes } from "../dom.js";
import { siteUrl } from "../site.js";
import { optionText, t } from "../texts.js";
import { HintPanel } from "./hint.js";
import { ReviewButton } from "./review-button.js";
import { InvitePanel, watchPanel } from "./share.js";
import { NoticePanel, PresencePanel, StatusPanel } from "./status.js";
import { Table } from "./table.js";

const newGameLink = () => el("a", { class: "button primary", href: siteUrl("").href }, t("room.new_game"));

/** @param {State} state */
function rulesPanel({ game, options }) {
  const settings = Object.entries(options).map(([name, value]) =>
    el("li", {}, t("room.setting", { name: t(`option.${name}`), setting: optionText(name, value) })),
  );
  const rules = el("p", {}, t(`game.${game}.rules`));
  return el("details", { class: "card" }, el("summary", {}, t("room.rules")), rules, el("ul", {}, ...settings));
}

/** The room's page: a table with panels round it. */
export class RoomScreen {
  #session;
  #panels;
  #status = new StatusPanel();
  #hint;
  #again;

  /**
   * @param {Session} session
   * @param {State} state
   */
  constructor(session, state) {
    const [invite, notice, presence] = [new InvitePanel(session), new NoticePanel(), new PresencePanel()];
    this.#session = session;
    const review = new ReviewButton(session);
    this.#panels = [invite, notice, presence, review];
    this.#hint = new HintPanel(session, () => this.render());
    this.#again = el("div", { class: "again" }, ...review.elements, newGameLink());
    this.table = new Table(session, state, () => this.render());
    this.element = el(
      "div",
      { class: "screen", "data-game": state.game },
      this.#status.element,
      invite.element,
      this.table.element,
      this.#hint.element,
      notice.element,
      this.#again,
      presence.element,
      el("div", { class: "extras" }, rulesPanel(state), watchPanel(state)),
    );
  }

  render() {
    const { shown, sowing } = this.table;
    this.#hint.render(shown, sowing);
    this.table.render(this.#hint.move);
    this.#status.render(this.#session, shown, sowing);
    for (const panel of this.#panels) panel.render(this.#session, shown);
    this.#again.hidden = shown.status !== "finished";
    setAttributes(this.element, { "data-status": shown.status, "data-connection": this.#session.link });
  }
}

export function goneScreen() {
  const explanation = el("p", { class: "quiet" }, t("gone.explanation"));
  return el("section", { class: "card gone" }, el("h1", {}, t("gone.heading")), explanation, newGameLink());
}

/** @param {string} text */
export function waitingScreen(text) {
  return el("p", { class: "quiet connecting", role: "status" }, text);
}
