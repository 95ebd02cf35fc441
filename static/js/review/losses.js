/** @import { Side, Verdict } from "../protocol.js" */

import { button } from "../controls.js";
import { el, setAttributes } from "../dom.js";
import { t } from "../texts.js";
import { certaintyText } from "../words/outlook.js";
import { lossOf } from "./verdict.js";

const MOST_LISTED = 3;

/** One side's costliest moves. Each side has a list, so a weak opponent's blunders cannot crowd out the reader's. */
export class LossList {
  #side;
  #onPick;
  /** @type {Map<number, HTMLElement>} by ply */
  #buttons = new Map();
  #list = el("div");
  #none = el("p", { class: "quiet", hidden: true }, t("review.no_loss"));

  /**
   * @param {Side} side
   * @param {string} name
   * @param {(ply: number) => void} onPick
   */
  constructor(side, name, onPick) {
    this.#side = side;
    this.#onPick = onPick;
    this.element = el("section", { class: "losses", "data-losses": side }, el("h4", {}, name), this.#list, this.#none);
  }

  /**
   * @param {Verdict[]} verdicts
   * @param {boolean} complete
   */
  draw(verdicts, complete) {
    const worst = verdicts
      .filter((verdict) => verdict.played.side === this.#side && lossOf(verdict).seeds > 0)
      .sort((one, other) => lossOf(other).seeds - lossOf(one).seeds)
      .slice(0, MOST_LISTED);
    // Buttons that stay are not touched, so a page that arrives takes no focus away.
    for (const [ply, button] of this.#buttons) {
      if (worst.some((verdict) => verdict.ply === ply)) continue;
      button.remove();
      this.#buttons.delete(ply);
    }
    worst.forEach((verdict, rank) => {
      if (this.#buttons.has(verdict.ply)) return;
      const button = this.#button(verdict);
      this.#buttons.set(verdict.ply, button);
      this.#list.insertBefore(button, this.#list.children.item(rank));
    });
    this.#none.hidden = !complete || worst.length > 0;
  }

  /** @param {number} chosen */
  point(chosen) {
    for (const [ply, one] of this.#buttons) setAttributes(one, { "aria-current": ply === chosen && "true" });
  }

  /** @param {Verdict} verdict */
  #button(verdict) {
    const { seeds, proven } = lossOf(verdict);
    const text = t("review.loss", { number: verdict.ply + 1, count: seeds, certainty: certaintyText(proven) });
    return button({}, () => this.#onPick(verdict.ply), text);
  }
}
