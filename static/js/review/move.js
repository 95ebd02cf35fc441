/** @import { Reader } from "../words/voice.js" */
/** @import { Verdict } from "../protocol.js" */

import { BoardView } from "../board/view.js";
import { el, setAttributes, setText } from "../dom.js";
import { t } from "../texts.js";
import { certaintyText, outlookText } from "../words/outlook.js";
import { namesOf, nearSide, sayOf } from "../words/voice.js";
import { lossOf } from "./verdict.js";

const PLAYED = { sow: "review.played", claim: "review.claimed", swap: "story.swap" };
const BETTER = { sow: "review.better", claim: "review.better_claim", swap: "review.better_swap" };

/** One move under review: the board before it, the verdict in words, and the way to the others. */
export class MovePanel {
  #reader;
  #view;
  #heading = el("strong");
  #words = el("span");
  #previous = el("button", { type: "button", class: "button" }, t("review.previous"));
  #next = el("button", { type: "button", class: "button" }, t("review.next"));
  #slider = el("input", { type: "range", min: 0, value: 0, "aria-label": t("review.slider") });

  /**
   * @param {number} pitCount
   * @param {Reader} reader
   * @param {(index: number) => void} onPick gets a place among the verdicts, which may be one beyond either end
   */
  constructor(pitCount, reader, onPick) {
    this.#reader = reader;
    this.#view = new BoardView(pitCount);
    this.#view.orient(nearSide(reader), namesOf(reader));
    this.#previous.addEventListener("click", () => onPick(this.#slider.valueAsNumber - 1));
    this.#next.addEventListener("click", () => onPick(this.#slider.valueAsNumber + 1));
    this.#slider.addEventListener("input", () => onPick(this.#slider.valueAsNumber));
    this.element = el(
      "section",
      { class: "move" },
      this.#view.element,
      el("p", { class: "verdict", role: "status" }, this.#heading, " ", this.#words),
      el("div", { class: "stepper" }, this.#previous, this.#slider, this.#next),
    );
  }

  /**
   * @param {Verdict[]} verdicts
   * @param {number} index
   * @param {number} total
   */
  draw(verdicts, index, total) {
    const { ply, board, played, best } = verdicts[index];
    const { seeds, proven } = lossOf(verdicts[index]);
    const better = { pit: (best.pit ?? 0) + 1, count: seeds, certainty: certaintyText(proven) };
    const sentences = [
      sayOf(PLAYED[played.kind], played.side, this.#reader, { pit: (played.pit ?? 0) + 1 }),
      outlookText(played, board, this.#reader),
      seeds > 0 ? t(BETTER[best.kind], better) : t("review.no_better"),
    ];
    const place = { number: ply + 1, total };
    const heading = board.round ? t("review.move_in_round", { ...place, round: board.round }) : t("review.move", place);

    this.#view.draw(board);
    this.#view.mark({ played, best: seeds > 0 ? best : null });
    setText(this.#heading, heading);
    setText(this.#words, sentences.join(" "));
    setAttributes(this.#slider, { max: verdicts.length - 1, "aria-valuetext": heading });
    this.#slider.valueAsNumber = index;
    setAttributes(this.#previous, { "aria-disabled": String(index === 0) });
    setAttributes(this.#next, { "aria-disabled": String(index === verdicts.length - 1) });
  }
}
