/** @import { Game } from "../types.js" */

import { createRoom, errorCode } from "../api.js";
import { BoardView } from "../board/view.js";
import { el, setText } from "../dom.js";
import { enterRoom } from "../seats.js";
import { errorText, t } from "../texts.js";
import { levelField, optionField } from "./options.js";

const MODES = ["online", "computer", "local"];

/**
 * One game on the home page: its picture, its options, and a button for each way to play.
 * @param {Game} game
 */
export function gameCard(game) {
  const picture = new BoardView(game.pits);
  picture.draw(game.board);
  picture.element.setAttribute("aria-hidden", "true");

  const fields = game.options.map((option) => ({ option, ...optionField(option) }));
  // A limit decides how long the game takes, which nobody should find out by surprise.
  const inView = fields.filter(({ option }) => option.type === "limit").map(({ element }) => element);
  const folded = fields.filter(({ option }) => option.type !== "limit").map(({ element }) => element);

  const level = levelField();
  const problem = el("p", { class: "problem", role: "alert" });
  const buttons = MODES.map((mode, index) => {
    const attributes = { type: "button", class: index === 0 ? "button primary" : "button", "data-mode": mode };
    const button = el("button", attributes, t(`home.mode.${mode}`));
    button.addEventListener("click", () => start(mode));
    return button;
  });

  /** @param {boolean} busy */
  function setBusy(busy) {
    for (const button of buttons) button.disabled = busy;
  }

  /** @param {string} mode */
  async function start(mode) {
    setBusy(true);
    setText(problem, "");
    const options = Object.fromEntries(fields.map(({ option, value }) => [option.name, value()]));
    const opponent = mode === "computer" ? { level: level.value() } : {};
    try {
      const { id, token } = await createRoom({ game: game.name, mode, options, ...opponent });
      enterRoom(id, token);
    } catch (error) {
      setText(problem, errorText(errorCode(error)));
      setBusy(false);
    }
  }

  // The Back button can bring the page back just as it was left.
  addEventListener("pageshow", () => setBusy(false));

  return el(
    "section",
    { class: "card game", "data-game": game.name },
    el("h2", {}, t(`game.${game.name}`)),
    picture.element,
    el("p", { class: "quiet" }, t(`game.${game.name}.about`)),
    ...inView,
    level.element,
    el("details", { hidden: folded.length === 0 }, el("summary", {}, t("home.options")), ...folded),
    problem,
    el("div", { class: "actions" }, ...buttons),
  );
}
