/** @import { Game } from "../protocol.js" */

import { button, problemLine } from "../controls.js";
import { startRoom } from "../create.js";
import { el } from "../dom.js";
import { openSetup } from "../home/setup.js";
import { t } from "../texts.js";

/**
 * The way from reading to playing: a first game against the computer, or any other way to play this game.
 * @param {Game} game
 */
export function startPanel(game) {
  const problem = problemLine();
  // A first game should be short, so whatever limits its length is set to the least.
  const options = Object.fromEntries(
    game.options.flatMap((one) => (one.type === "limit" ? [[one.name, one.min]] : [])),
  );
  const room = /** @type {const} */ ({ game: game.name, mode: "computer", level: "easy", options });
  /** @type {HTMLButtonElement} */
  const play = button(
    { class: "button primary", "data-action": "try" },
    () => startRoom(room, [play], problem),
    t("learn.try.easy"),
  );
  const other = button({ "data-action": "other" }, () => openSetup(game), t("learn.try.other"));
  const controls = el("div", { class: "controls" }, play, other);
  return el("section", { class: "try", id: "try" }, el("h2", {}, t("learn.try")), controls, problem);
}
