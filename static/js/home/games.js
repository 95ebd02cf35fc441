// The games on the home page: the first two are ready to start, and each of the others is a tap away.

/** @import { Game } from "../protocol.js" */

import { BoardView } from "../board/view.js";
import { button } from "../controls.js";
import { el, setAttributes } from "../dom.js";
import { readStored, store } from "../storage.js";
import { t } from "../texts.js";
import { extras } from "./extras.js";
import { openSetup, setupForm } from "./setup.js";
import { climbLine } from "./steps.js";

const LEADING = 2;

/** A small picture shows no more seeds in a pit, since hundreds are slow to draw on a cheap phone. */
const FEW_SEEDS = 2;

/** @type {(game: Game, most?: number) => HTMLElement} */
function picture({ name, pits, board }, most = Infinity) {
  const [view, row] = [new BoardView(pits), board.pits.south.map((seeds) => Math.min(seeds, most))];
  view.draw({ ...board, pits: { south: row, north: row } });
  return el("span", { class: "picture", "data-game": name, "aria-hidden": "true" }, view.element);
}

/** @param {Game[]} games */
function leadingCard(games) {
  const [shown, form] = [el("div", { class: "shown" }), el("div", { class: "setup" })];
  /** @param {Game} game */
  const show = (game) => {
    for (const tab of tabs) setAttributes(tab, { "aria-pressed": String(tab.dataset.choose === game.name) });
    const known = el("p", { class: "quiet known" }, t(`game.${game.name}.known`));
    shown.replaceChildren(picture(game), el("p", { class: "about" }, t(`game.${game.name}.about`)), known);
    form.replaceChildren(...setupForm(game));
  };
  /** @type {HTMLButtonElement[]} */
  const tabs = games.map((game) => {
    const choose = () => {
      store("game", game.name);
      show(game);
    };
    return button({ class: "tab", "data-choose": game.name }, choose, t(`game.${game.name}`));
  });
  show(games.find(({ name }) => name === readStored("game")) ?? games[0]);
  const choice = el("div", { class: "tabs", role: "group", "aria-label": t("home.game") }, ...tabs);
  return el("section", { class: "card leading" }, choice, shown, form);
}

/** @param {Game} game */
function otherGame(game) {
  const name = el("strong", {}, t(`game.${game.name}`));
  const words = el(
    "span",
    {},
    name,
    " ",
    el("span", { class: "quiet known" }, t(`game.${game.name}.known`)),
    climbLine(game.name),
  );
  const attributes = { class: "other", "data-choose": game.name, "aria-haspopup": "dialog" };
  return button(attributes, () => openSetup(game), picture(game, FEW_SEEDS), words);
}

/** @param {Game[]} games */
export function gameSections(games) {
  const others = el(
    "section",
    { class: "others" },
    el("h2", {}, t("home.more")),
    ...games.slice(LEADING).map(otherGame),
  );
  return [leadingCard(games.slice(0, LEADING)), extras(), others];
}
