/** @import { Setup } from "./fragment.js" */

import { button } from "../controls.js";
import { createRoom } from "../create.js";
import { el, setText } from "../dom.js";
import { clockField, levelField } from "../home/options.js";
import { icon } from "../icons.js";
import { nameField, playerName } from "../name.js";
import { enterRoom } from "../seats.js";
import { t } from "../texts.js";
import { problemLine, showRefusal } from "./problem.js";

/**
 * Asks whom to play, and makes a room that starts from the position.
 * @param {() => Setup} current
 */
export function startPanel(current) {
  const level = levelField();
  const clock = clockField();
  const problem = problemLine();
  const modes = /** @type {const} */ (["online", "computer", "local"]);
  const [online, computer, local] = modes.map((mode) => {
    const attributes = { class: mode === "online" ? "button primary" : "button", "data-mode": mode };
    return button(attributes, () => start(mode), icon(mode), t(`home.mode.${mode}`));
  });

  /** @param {boolean} busy */
  function setBusy(busy) {
    for (const one of [online, computer, local]) one.disabled = busy;
  }

  /** @param {(typeof modes)[number]} mode */
  async function start(mode) {
    const { game, options, position } = current();
    setBusy(true);
    setText(problem, "");
    try {
      const room = await createRoom({
        game: game.name,
        options,
        position,
        mode,
        clock: clock.value(),
        level: mode === "computer" ? level.value() : undefined,
        name: mode === "local" ? undefined : playerName(),
      });
      if (!room) return setBusy(false);
      // The Back button can bring the page back just as it was left.
      addEventListener("pagehide", () => setBusy(false), { once: true });
      enterRoom(room.id, room.token);
    } catch (error) {
      showRefusal(problem, error);
      setBusy(false);
    }
  }

  const element = el(
    "section",
    { class: "card start" },
    el("h2", {}, t("setup.play")),
    problem,
    el("div", { class: "modes" }, online, el("div", { class: "versus" }, computer, level.element), local),
    el("p", { class: "quiet" }, t("setup.you_are_south"), " ", t("setup.share")),
  );
  return { element, problem, fields: [clock.element, nameField()] };
}
