/** @import { Game } from "../types.js" */

import { errorCode } from "../api.js";
import { createRoom } from "../create.js";
import { el, setText } from "../dom.js";
import { enterRoom } from "../seats.js";
import { siteUrl } from "../site.js";
import { errorText, t } from "../texts.js";

/**
 * The way from reading to playing: a first game against the computer, or the home page for anything else.
 * @param {Game} game
 */
export function startPanel(game) {
  const problem = el("p", { class: "problem", role: "alert" });
  const button = el("button", { type: "button", class: "button primary", "data-action": "try" }, t("learn.try.easy"));
  // A first game should be short, so whatever limits its length is set to the least.
  const options = Object.fromEntries(
    game.options.flatMap((one) => (one.type === "limit" ? [[one.name, one.min]] : [])),
  );

  button.addEventListener("click", async () => {
    button.disabled = true;
    setText(problem, "");
    try {
      const room = await createRoom({ game: game.name, mode: "computer", level: "easy", options });
      if (room) enterRoom(room.id, room.token);
      else button.disabled = false;
    } catch (error) {
      setText(problem, errorText(errorCode(error)));
      button.disabled = false;
    }
  });
  // The Back button can bring the page back just as it was left.
  addEventListener("pageshow", () => {
    button.disabled = false;
  });

  const home = el("a", { class: "button", href: siteUrl("").href }, t("learn.try.other"));
  const controls = el("div", { class: "controls" }, button, home);
  return el("section", { class: "try", id: "try" }, el("h2", {}, t("learn.try")), controls, problem);
}
