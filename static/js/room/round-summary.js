/** @import { Board, Side } from "../protocol.js" */

import { SIDES } from "../board/position.js";
import { el, KEYBOARD_FOCUS } from "../dom.js";
import { t } from "../texts.js";
import { closedText } from "../words/story.js";

/** It then gives way by itself. The story line keeps its facts. */
const SHOWN_MS = 6000;

/** The card between two rounds: the score, and which pits close. A click on it reaches the board, which hides it. */
export class RoundSummary {
  element = el("div", { class: "round-summary", hidden: true });
  #timer = 0;

  get shown() {
    return !this.element.hidden;
  }

  /**
   * @param {Board} ended the board after the last sweep
   * @param {Board} next the refilled board
   * @param {Record<Side, string>} names
   */
  show(ended, next, names) {
    const sides = SIDES.map((side) => {
      const pits = next.pits[side].map((_, pit) => el("i", { "data-leaf": pit >= (next.open?.[side] ?? Infinity) }));
      return el(
        "div",
        {},
        el("span", { class: "round-name" }, names[side]),
        el("b", {}, String(ended.stores[side])),
        el("span", { class: "round-pits" }, ...pits),
        el("small", {}, closedText(next, side) || t("summary.open")),
      );
    });
    this.element.replaceChildren(
      el("strong", {}, t("summary.heading", { round: ended.round ?? 1 })),
      ...sides,
      el("button", { type: "button", class: "button" }, t("summary.continue")),
    );
    this.element.hidden = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.hide(), SHOWN_MS);
  }

  hide() {
    // The keyboard carries on from the board, not from the top of the page.
    if (this.element.querySelector(KEYBOARD_FOCUS)) this.element.parentElement?.querySelector("button")?.focus();
    this.element.hidden = true;
  }
}
