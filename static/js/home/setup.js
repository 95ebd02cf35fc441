/** @import { Game } from "../types.js" */

import { errorCode } from "../api.js";
import { button, openSheet } from "../controls.js";
import { createRoom } from "../create.js";
import { el, setText } from "../dom.js";
import { icon } from "../icons.js";
import { nameField, playerName } from "../name.js";
import { enterRoom } from "../seats.js";
import { errorText, t } from "../texts.js";
import { clockField, lengthField, levelField, optionField } from "./options.js";

/**
 * Asks whom to play, and makes the room.
 * @param {Game} game
 */
export function openSetup(game) {
  // A limit decides how long the game takes, which nobody should find out by surprise.
  const fields = game.options.map((option) =>
    option.type === "limit"
      ? { name: option.name, inView: true, ...lengthField(option) }
      : { name: option.name, inView: false, ...optionField(option) },
  );
  const level = levelField();
  const clock = clockField();
  const problem = el("p", { class: "problem", role: "alert" });

  /** @param {"online" | "computer" | "local"} mode */
  function modeButton(mode) {
    const attributes = { class: mode === "online" ? "button primary" : "button", "data-mode": mode };
    return button(attributes, () => start(mode), icon(mode), t(`home.mode.${mode}`));
  }
  const [online, computer, local] = [modeButton("online"), modeButton("computer"), modeButton("local")];

  /** @param {boolean} busy */
  function setBusy(busy) {
    for (const one of [online, computer, local]) one.disabled = busy;
  }

  /** @param {string} mode */
  async function start(mode) {
    setBusy(true);
    setText(problem, "");
    try {
      const room = await createRoom({
        game: game.name,
        mode,
        options: Object.fromEntries(fields.map(({ name, value }) => [name, value()])),
        clock: clock.value(),
        level: mode === "computer" ? level.value() : undefined,
        name: mode === "local" ? undefined : playerName(),
      });
      if (!room) return setBusy(false);
      // The Back button can bring the page back just as it was left.
      addEventListener("pagehide", () => sheet.close(), { once: true });
      enterRoom(room.id, room.token);
    } catch (error) {
      setText(problem, errorText(errorCode(error)));
      setBusy(false);
    }
  }

  const folded = fields.filter(({ inView }) => !inView).map(({ element }) => element);
  const sheet = openSheet(
    "setup",
    t(`game.${game.name}`),
    ...fields.filter(({ inView }) => inView).map(({ element }) => element),
    el("div", { class: "modes" }, online, el("div", { class: "versus" }, computer, level.element), local),
    problem,
    el(
      "details",
      {},
      el("summary", {}, t("home.options")),
      el("div", { class: "folded" }, ...folded, clock.element, nameField()),
    ),
  );
}
