/** @import { Board, State } from "../protocol.js" */
/** @import { Reader } from "../words/voice.js" */

import { markAt } from "../board/marks.js";
import { opposite } from "../board/position.js";
import { tool } from "../controls.js";
import { el, KEYBOARD_FOCUS } from "../dom.js";
import { keepInTab, readFromTab } from "../storage.js";
import { shield } from "../taps.js";
import { t } from "../texts.js";
import { closedText } from "../words/story.js";
import { nameOf, nearSide } from "../words/voice.js";

/** The score between two rounds, and which pits close. It lies under the board, so play can go on past it. */
export class RoundSummary {
  element = el("div", { class: "round-summary", hidden: true });

  /**
   * @param {Board} ended the board after the last sweep
   * @param {State} state with the refilled board
   * @param {Reader} reader
   */
  show(ended, { board: next, turn_id }, reader) {
    if (readFromTab("summary_read") === String(turn_id)) return;
    const onRead = () => {
      keepInTab("summary_read", String(turn_id));
      this.hide();
    };
    const near = nearSide(reader);
    const sides = [near, opposite(near)].map((side) => {
      const pits = next.pits[side].map((_, pit) => el("i", { "data-marked": markAt(next, { side, pit }) }));
      return el(
        "div",
        { "data-place": side === near ? "near" : "far" },
        el("bdi", {}, nameOf(side, reader)),
        el("b", {}, String(ended.stores[side])),
        el(
          "span",
          { class: "round-pits", role: "img", "aria-label": closedText(next, side) || t("summary.open") },
          ...pits,
        ),
      );
    });
    this.element.replaceChildren(
      el("strong", {}, t("summary.heading", { round: ended.round ?? 1 })),
      tool("continue", "close", t("summary.continue"), onRead),
      el("div", { class: "sides" }, ...sides),
    );
    this.element.hidden = false;
    shield(this.element);
  }

  hide() {
    // The keyboard carries on from the board, not from the top of the page.
    if (this.element.querySelector(KEYBOARD_FOCUS)) this.element.closest(".table")?.querySelector("button")?.focus();
    this.element.hidden = true;
  }
}
