/** @import { ErrorBody, Game } from "../protocol.js" */

import { button, problemLine } from "../controls.js";
import { el, setText } from "../dom.js";
import { showProblem } from "../problem.js";
import { errorText, hasText, t } from "../texts.js";
import { RecordedGame } from "./recorded.js";
import { readRecord } from "./upload.js";

/**
 * The move, the reason and the offending word.
 * @param {ErrorBody} fault
 */
function faultWords({ code, reason, move, text }) {
  const key = `record.fault.${reason}`;
  const why = hasText(key) ? t(key) : errorText(code);
  const sentence = typeof move === "number" ? t("record.at_move", { move, reason: why }) : why;
  return text ? [sentence, " ", el("code", { dir: "auto" }, text)] : [sentence];
}

/**
 * Takes a record, pasted or from a file, and shows its game.
 * @param {Game[]} games
 */
export function recordPanel(games) {
  const problem = problemLine();
  const text = el("textarea", { name: "record", rows: 8, spellcheck: "false", autocapitalize: "off" });
  const picker = el("input", { type: "file", hidden: true });
  const paste = () => open(new Blob([text.value]));
  const form = el(
    "div",
    { class: "record-form" },
    el("label", { class: "field" }, el("span", {}, t("record.paste")), text),
    problem,
    el(
      "div",
      { class: "record-actions" },
      button({ class: "button primary", "data-action": "open" }, paste, t("record.open")),
      button({ "data-action": "file" }, () => picker.click(), t("record.file")),
    ),
    picker,
  );
  const panel = el("div", { class: "panel" }, form);
  const viewers = new Map(games.map((game) => [game.name, new RecordedGame(game, close)]));
  let asked = 0;

  /** @param {Blob} bytes */
  async function open(bytes) {
    const mine = ++asked;
    setText(problem, "");
    const answer = await readRecord(bytes);
    if (mine !== asked) return;
    if ("error" in answer) {
      const { error } = answer;
      return showProblem(problem, faultWords(error), error.code === "invalid_record" ? error.message : undefined);
    }
    const viewer = viewers.get(answer.game);
    if (!viewer) return showProblem(problem, [errorText("unknown_game")]);
    panel.replaceChildren(viewer.element);
    viewer.open(answer);
  }

  function stop() {
    for (const viewer of viewers.values()) viewer.stop();
  }

  function close() {
    stop();
    panel.replaceChildren(form);
    text.focus();
  }

  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    // Or the same file, once mended, could not be chosen again.
    picker.value = "";
    if (file) open(file);
  });
  addEventListener("hashchange", stop);
  return panel;
}
