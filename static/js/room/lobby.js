/** @import { State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { alertStatus, explainInstalling } from "../alerts.js";
import { button, openSheet, tool } from "../controls.js";
import { el, setAttributes } from "../dom.js";
import { icon } from "../icons.js";
import { nameField } from "../name.js";
import { ShareLink } from "../share-link.js";
import { siteUrl } from "../site.js";
import { t } from "../texts.js";
import { rulesInBrief } from "./sheets.js";

/** Before play starts: the link for the maker to send, or the guest's Play button. */
export class Lobby {
  #onWatch;
  #onMenu;
  /** @type {"maker" | "guest" | null} */
  #role = null;
  /** @type {HTMLDialogElement | null} */
  #qrSheet = null;
  #sit;
  #alerts = el("div", { class: "alerts", role: "status" });
  element = el("section", { class: "card lobby", hidden: true });

  /**
   * @param {Session} session
   * @param {() => void} onWatch shows the watch-only link
   * @param {() => void} onMenu
   */
  constructor(session, onWatch, onMenu) {
    this.#onMenu = onMenu;
    this.#onWatch = onWatch;
    this.#sit = button({ class: "button primary sit", "data-action": "sit" }, () => session.sit(), t("room.sit"));
  }

  /**
   * @param {Session} session
   * @param {State} state
   */
  render(session, state) {
    const inviting = state.status === "waiting" && session.seats.length > 0;
    const role = inviting ? "maker" : session.canSit ? "guest" : null;
    this.#sit.disabled = session.sitting;
    if (inviting) this.#renderAlerts(session);
    if (role === this.#role) return;
    this.#role = role;
    this.#qrSheet?.close();
    this.element.hidden = role === null;
    setAttributes(this.element, { "data-role": role });
    this.element.replaceChildren();
    if (role) this.element.append(...(inviting ? this.#forMaker(session, state) : this.#forGuest(session, state)));
  }

  /** @param {Session} session */
  #renderAlerts(session) {
    const status = alertStatus();
    if (status === this.#alerts.dataset.status) return;
    this.#alerts.dataset.status = status;
    /** @type {(run: () => void, text: string) => Node} */
    const offer = (run, text) => button({ "data-action": "alerts" }, run, icon("bell"), text);
    if (status === "ask" || status === "off")
      this.#alerts.replaceChildren(offer(session.turnAlertsOn, t("alerts.when_joined")));
    else if (status === "install") this.#alerts.replaceChildren(offer(explainInstalling, t("alerts.install")));
    else this.#alerts.replaceChildren(el("p", { class: "quiet" }, t(`alerts.${status}`)));
  }

  /**
   * @param {Session} session
   * @param {State} state
   */
  #forMaker(session, state) {
    const link = new ShareLink("invite", `r/${session.id}`);
    link.check();
    const showQr = () => {
      this.#qrSheet = openSheet("scan", t("share.scan_to_play"), link.qr.cloneNode());
    };
    // Full screen usually means a projector, where anyone could read the link and take the seat.
    const reveal = button({ class: "button reveal" }, () => reveal.remove(), t("share.reveal"));
    const qr = button({ class: "button plain", "data-action": "qr" }, showQr, icon("qr"), t("share.qr"));
    const watch = button({ class: "button plain" }, this.#onWatch, icon("eye"), t("share.watch_short"));
    return [
      el("header", {}, el("h2", {}, t("share.invite")), tool("lobby-menu", "menu", t("menu.heading"), this.#onMenu)),
      reveal,
      link.element,
      link.qr,
      rulesInBrief(state),
      el("div", { class: "ways" }, qr, watch),
      nameField((name) => session.rename(name)),
      this.#alerts,
      el("p", { class: "quiet stay" }, t("share.stay", { count: state.keep_days })),
    ];
  }

  /**
   * @param {Session} session
   * @param {State} state
   */
  #forGuest(session, state) {
    const { game } = state;
    const rules = el("a", { href: siteUrl(`rules/${game}`).href }, t("room.full_rules"));
    const name = nameField();
    name.addEventListener("keydown", ({ key, isComposing }) => key === "Enter" && !isComposing && session.sit());
    return [el("p", { class: "brief" }, t(`game.${game}.brief`), " ", rules), rulesInBrief(state), name, this.#sit];
  }
}
