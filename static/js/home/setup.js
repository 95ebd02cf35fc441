/** @import { Game } from "../protocol.js" */

import { openSheet, problemLine } from "../controls.js";
import { el } from "../dom.js";
import { nameField } from "../name.js";
import { t } from "../texts.js";
import { modeButtons } from "./modes.js";
import { clockField, lengthField, optionField } from "./options.js";

/**
 * The sheet that starts a game: whom to play, and the game's options.
 * @param {Game} game
 */
export function openSetup(game) {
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
  const sheet = openSheet(
    "setup",
    t(`game.${game.name}`),
    ...fields.filter(({ inView }) => inView).map(({ element }) => element),
    modeButtons(chosen, problem),
    problem,
    el(
      "details",
      {},
      el("summary", {}, t("home.options")),
      el("div", { class: "folded" }, ...folded, clock.element, nameField()),
    ),
  );
  // The Back button can bring the page back just as it was left.
  addEventListener("pagehide", () => sheet.close(), { once: true });
}
