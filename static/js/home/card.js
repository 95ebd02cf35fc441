/** @import { Game } from "../protocol.js" */

import { BoardView } from "../board/view.js";
import { button } from "../controls.js";
import { el } from "../dom.js";
import { learnLinks } from "../links.js";
import { t } from "../texts.js";
import { openSetup } from "./setup.js";

/**
 * One game on the home page. A tap anywhere on it asks how to play.
 * @param {Game} game
 */
export function gameCard(game) {
  const board = new BoardView(game.pits);
  board.draw(game.board);
  const attributes = { class: "choose", "data-action": "choose", "aria-haspopup": "dialog" };
  const choose = button(attributes, () => openSetup(game), t(`game.${game.name}`));
  return el(
    "section",
    { class: "card game", "data-game": game.name },
    el("div", { class: "picture", "aria-hidden": "true" }, board.element),
    el("h2", {}, choose),
    el("span", { class: "button primary", "aria-hidden": "true" }, t("room.sit")),
    el("p", { class: "quiet about" }, t(`game.${game.name}.about`)),
    learnLinks(game.name),
  );
}
