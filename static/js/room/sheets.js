// The small sheets that the menu leads to.

/** @import { State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { button, openSheet } from "../controls.js";
import { el } from "../dom.js";
import { learnLinks } from "../links.js";
import { nameField, playerName } from "../name.js";
import { seatToken } from "../seats.js";
import { ShareLink } from "../share-link.js";
import { roomUrl } from "../site.js";
import { optionText, t } from "../texts.js";

/** @param {State} state */
export function openRules({ game, options, clock }) {
  const settings = Object.entries(options).map(([name, value]) => [t(`option.${name}`), optionText(name, value)]);
  if (clock)
    settings.push([t("clock.label"), t("clock.setting", { minutes: clock.minutes, increment: clock.increment })]);
  const items = settings.map(([name, setting]) => el("li", {}, t("room.setting", { name, setting })));
  const rules = el("p", {}, t(`game.${game}.rules`));
  openSheet("how", t("room.rules"), rules, el("ul", { class: "quiet" }, ...items), learnLinks(game));
}

/**
 * @param {string} label
 * @param {string} warning
 * @param {() => void} act
 */
export function confirmAction(label, warning, act) {
  const agree = () => {
    sheet.close();
    act();
  };
  const sheet = openSheet(
    "confirm",
    label,
    el("p", {}, warning),
    button({ class: "button grave", "data-action": "confirm" }, agree, label),
    button({ autofocus: true }, () => sheet.close(), t("menu.cancel")),
  );
}

/** @param {Session} session */
export function openRename(session) {
  const form = el("form", { method: "dialog" }, nameField(), el("button", { class: "button primary" }, t("menu.save")));
  form.addEventListener("submit", () => session.rename(playerName() ?? ""));
  openSheet("rename", t("menu.rename"), form);
}

/** @param {string} id */
export function openDeviceLink(id) {
  const link = new ShareLink("device", `r/${id}#seat=${seatToken(id)}`);
  openSheet("device", t("seat.device"), el("p", { class: "advice" }, t("seat.device.warning")), link.element);
  link.check();
}

/**
 * @param {string} id
 * @param {string} [sentence]
 */
export function openGameLink(id, sentence = "") {
  const link = new ShareLink("game", `r/${id}`, sentence);
  const words = sentence ? [el("p", {}, sentence)] : [];
  openSheet("game-link", t(sentence ? "tell.button" : "share.game"), ...words, link.element);
  link.check();
}

/**
 * Calls the other player back by hand, through whatever the two of them chat on.
 * @param {Session} session
 */
export function tellThem({ id, state }) {
  const text = t(state?.offer ? "tell.offer" : "tell.turn", { game: t(`game.${state?.game}`) });
  // Closing the share sheet without choosing is a rejection too.
  if ("share" in navigator) navigator.share({ text, url: roomUrl(id).href }).catch(console.warn);
  else openGameLink(id, text);
}
