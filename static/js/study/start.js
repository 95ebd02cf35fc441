/** @import { Setup } from "./fragment.js" */

import { problemLine } from "../controls.js";
import { el } from "../dom.js";
import { modeButtons } from "../home/modes.js";
import { clockField } from "../home/options.js";
import { nameField } from "../name.js";
import { t } from "../texts.js";

/**
 * The card that makes a room from the position.
 * @param {() => Setup} current
 */
export function startPanel(current) {
  const clock = clockField();
  const problem = problemLine();
  const chosen = () => {
    const { game, options, position } = current();
    return { game: game.name, options, position, clock: clock.value() };
  };
  const element = el(
    "section",
    { class: "card start" },
    el("h2", {}, t("setup.play")),
    problem,
    modeButtons(chosen, problem),
    el("p", { class: "quiet" }, t("setup.you_are_south"), " ", t("setup.share")),
  );
  return { element, problem, fields: [clock.element, nameField()] };
}
