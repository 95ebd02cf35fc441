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
