/** @import { NewRoom } from "../protocol.js" */

import { button } from "../controls.js";
import { startRoom } from "../create.js";
import { el } from "../dom.js";
import { icon } from "../icons.js";
import { playerName } from "../name.js";
import { t } from "../texts.js";
import { climbLine, stepField } from "./steps.js";

/**
 * Asks whom to play, and makes the room.
 * @param {() => NewRoom} chosen
 * @param {HTMLElement} problem where to say why no room was made
 */
export function modeButtons(chosen, problem) {
  const { game } = chosen();
  const level = stepField(game);
  /** @type {HTMLButtonElement[]} */
  const buttons = /** @type {const} */ (["online", "computer", "local"]).map((mode) => {
    const room = () => ({
      ...chosen(),
      mode,
      strength: mode === "computer" ? level.value() : undefined,
      name: mode === "local" ? undefined : playerName(),
    });
    const attributes = { class: mode === "online" ? "button primary" : "button", "data-mode": mode };
    return button(attributes, () => startRoom(room(), buttons, problem), icon(mode), t(`home.mode.${mode}`));
  });
  const [online, computer, local] = buttons;
  return el(
    "div",
    { class: "modes" },
    online,
    el("div", { class: "versus" }, level.element, computer),
    climbLine(game),
    local,
  );
}
