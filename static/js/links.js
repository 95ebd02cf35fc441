import { el } from "./dom.js";
import { puzzleUrl } from "./puzzle/progress.js";
import { siteUrl } from "./site.js";
import { t } from "./texts.js";

/**
 * Links to a game's rules, strategy and puzzles.
 * @param {string} game
 */
export function learnLinks(game) {
  const links = ["rules", "strategy"].map((page) =>
    el("a", { href: siteUrl(`${page}/${game}`).href }, t(`home.${page}`)),
  );
  const puzzles = el("a", { href: puzzleUrl(game).href }, t("home.puzzles"));
  return el("p", { class: "learn-links" }, ...links, puzzles);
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
