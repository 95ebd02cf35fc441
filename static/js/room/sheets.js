// The small sheets that the menu leads to.

/** @import { State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { button, openSheet } from "../controls.js";
import { el } from "../dom.js";
import { icon } from "../icons.js";
import { learnLinks } from "../links.js";
import { nameField, playerName } from "../name.js";
import { seatToken } from "../seats.js";
import { ShareLink } from "../share-link.js";
import { siteUrl } from "../site.js";
import { hasText, t } from "../texts.js";

/**
 * The settings that a player should know of before they sit down.
 * @param {State} state
 */
export function rulesInBrief({ options, clock }) {
  const rules = Object.entries(options).map(([name, value]) => {
    const key = `rule.${name}.${typeof value === "number" ? "count" : value}`;
    return hasText(key) ? t(key, { count: Number(value) }) : "";
  });
  if (clock) rules.push(t("rule.clock", { minutes: clock.minutes, increment: clock.increment }));
  return el("p", { class: "rules" }, rules.filter(Boolean).join(" "));
}

/** @param {State} state */
export function openRules(state) {
  const { game } = state;
  openSheet("how", t("room.rules"), el("p", {}, t(`game.${game}.rules`)), rulesInBrief(state), learnLinks(game));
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
 * Passes on a sentence and a link, by the device's own sheet where it has one.
 * @param {string} heading
 * @param {string} path
 * @param {string} text
 */
export function passOn(heading, path, text) {
  // Closing the share sheet without choosing is a rejection too.
  if ("share" in navigator) return void navigator.share({ text, url: siteUrl(path).href }).catch(console.warn);
  const link = new ShareLink("game", path, text);
  openSheet("game-link", heading, el("p", {}, text), link.element);
  link.check();
}

/**
 * @param {string} id
 * @param {() => void} openWatch
 */
export function openGameLink(id, openWatch) {
  const link = new ShareLink("game", `r/${id}`);
  const forWatchers = () => {
    sheet.close();
    openWatch();
  };
  const watch = button({ "data-action": "watch" }, forWatchers, icon("eye"), t("share.watch"));
  const sheet = openSheet("game-link", t("share.game"), link.element, watch);
  link.check();
}

/**
 * Calls the other player back by hand, through whatever the two of them chat on.
 * @param {Session} session
 */
export function tellThem({ id, state }) {
  const text = t(state?.offer ? "tell.offer" : "tell.turn", { game: t(`game.${state?.game}`) });
  passOn(t("tell.button"), `r/${id}`, text);
}
