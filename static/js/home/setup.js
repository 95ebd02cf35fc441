/** @import { Game } from "../protocol.js" */

import { openSheet, problemLine } from "../controls.js";
import { el } from "../dom.js";
import { learnLinks } from "../links.js";
import { nameField } from "../name.js";
import { t } from "../texts.js";
import { modeButtons } from "./modes.js";
import { clockField, lengthField, optionField } from "./options.js";

/**
 * A game's options, and then the buttons that start it.
 * @param {Game} game
 */
export function setupForm(game) {
  // A limit decides how long the game takes, which nobody should find out by surprise.
  const fields = game.options.map((option) =>
    option.type === "limit"
      ? { name: option.name, inView: true, ...lengthField(option) }
      : { name: option.name, inView: false, ...optionField(option) },
  );
  const clock = clockField();
  const problem = problemLine();
  const chosen = () => ({
    game: game.name,
    options: Object.fromEntries(fields.map(({ name, value }) => [name, value()])),
    clock: clock.value(),
  });

  const folded = fields.filter(({ inView }) => !inView).map(({ element }) => element);
  const options = el(
    "details",
    {},
    el("summary", {}, t("home.options")),
    el("div", { class: "folded" }, ...folded, clock.element, nameField()),
  );
  return [
    ...fields.filter(({ inView }) => inView).map(({ element }) => element),
    el("div", { class: "more" }, options, learnLinks(game.name)),
    modeButtons(chosen, problem),
    problem,
  ];
}

/** @param {Game} game */
export function openSetup(game) {
  const about = el("p", { class: "quiet about" }, t(`game.${game.name}.about`));
  const sheet = openSheet("setup", t(`game.${game.name}`), about, ...setupForm(game));
  // The Back button can bring the page back just as it was left.
  addEventListener("pagehide", () => sheet.close(), { once: true });
}
