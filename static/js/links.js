import { el } from "./dom.js";
import { siteUrl } from "./site.js";
import { t } from "./texts.js";

/**
 * Links to a game's rules and strategy.
 * @param {string} game
 */
export function learnLinks(game) {
  const links = ["rules", "strategy"].map((page) =>
    el("a", { href: siteUrl(`${page}/${game}`).href }, t(`home.${page}`)),
  );
  return el("p", { class: "learn-links" }, ...links);
}

/**
 * A room's game on the analysis board. It never holds the id that can take a seat.
 * @param {string} watchId
 * @param {number} number of the game in its room
 * @param {number} [at] the move to stand after
 */
export function analysisPath(watchId, number, at) {
  return `study#room=${watchId}&n=${number}${at === undefined ? "" : `&at=${at}`}`;
}

export function aboutLink() {
  return el("a", { class: "page-link", href: siteUrl("about").href }, t("home.about"));
}
