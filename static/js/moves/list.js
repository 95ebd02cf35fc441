/** @import { Tree } from "./tree.js" */

import { button } from "../controls.js";
import { el } from "../dom.js";
import { t } from "../texts.js";
import { moveText } from "../words/notation.js";
import { lineFrom, pathTo } from "./tree.js";

/** A match may have thousands of moves, so only a part of this many is built, with the parts on either side. */
const PART = 100;

/** A game's moves as its record numbers them, each a button, with the lines that were tried beneath. */
export class MoveList {
  element = el("div", { class: "move-list", role: "group", "aria-label": t("moves.heading") });
  #onPick;
  #drawn = "";
  /** @type {(() => void) | null} what to draw once a press has ended. A button that is replaced meanwhile gets no click */
  #afterPress = null;

  /** @param {(id: number) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
    this.element.addEventListener("pointerdown", () => {
      this.#afterPress ??= () => {};
    });
    const release = () => {
      const draw = this.#afterPress;
      this.#afterPress = null;
      draw?.();
    };
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(type, () => setTimeout(release));
  }

  /**
   * @param {Tree} tree
   * @param {number} current
   * @param {(id: number) => string} [markOf] such as "?" for a mistake
   */
  draw(tree, current, markOf = () => "") {
    if (this.#afterPress) {
      this.#afterPress = () => this.draw(tree, current, markOf);
      return;
    }
    const { nodes } = tree;
    const main = lineFrom(tree, 0);
    const shared = pathTo(tree, current).filter((id, index) => id === main[index]).length;
    const from = Math.max(0, Math.floor(shared / PART) - 1) * PART;
    const shown = main.slice(from, from + 3 * PART);
    const identity = `${nodes.length} ${current} ${shown.map((id) => nodes[id].pit + markOf(id))} ${this.element.clientHeight > 0}`;
    if (identity === this.#drawn) return;
    this.#drawn = identity;

    /** @type {(id: number, text?: string) => HTMLElement} */
    const move = (id, text = moveText(nodes[id]) + markOf(id)) => {
      const marks = { "data-move": id, "data-mark": markOf(id) || null, "aria-current": id === current && "true" };
      return button({ class: "move", ...marks }, () => this.#onPick(id), text);
    };
    /** @type {(id: number) => number[]} the other moves that were tried in a node's place */
    const others = (id) => {
      const [first, ...rest] = nodes[nodes[id].parent].next;
      return first === id ? rest : [];
    };
    /** @type {(first: number) => HTMLElement} */
    const line = (first) => {
      const parts = [first, ...lineFrom(tree, first)].flatMap((id) => {
        const { number, parent } = nodes[id];
        const numeral = id === first || number !== nodes[parent].number ? `${number}.` : "";
        return [numeral, move(id), ...others(id).map(line)];
      });
      return el("div", { class: "line" }, ...parts);
    };

    const rows = [move(from && main[from - 1], t(from ? "moves.earlier" : "moves.start"))];
    /** @type {HTMLElement[]} */
    let cells = [];
    for (const id of shown) {
      const { number, round, side, parent } = nodes[id];
      const isNewRound = round && round !== nodes[parent].round;
      if (isNewRound) rows.push(el("p", { class: "round" }, t("moves.round", { round })));
      if (isNewRound || number !== nodes[parent].number || cells.length === 0) {
        cells = [el("span"), el("span")];
        rows.push(el("div", { class: "turn" }, el("small", {}, `${number}.`), ...cells));
      }
      cells[Number(side !== nodes[0].side)].append(move(id));
      if (others(id).length > 0) cells = [];
      rows.push(...others(id).map(line));
    }
    const later = main[from + 3 * PART];
    const hadFocus = this.element.contains(document.activeElement);
    this.element.replaceChildren(...rows, later ? move(later, t("moves.later")) : "");

    const here = this.element.querySelector("[aria-current]");
    if (!(here instanceof HTMLElement)) return;
    if (hadFocus) here.focus({ preventScroll: true });
    // Only the list scrolls, and only if it must, so that the next move is still under the finger.
    const { scrollTop, clientHeight } = this.element;
    const least = here.offsetTop + 2 * here.offsetHeight - clientHeight;
    this.element.scrollTop = Math.min(Math.max(scrollTop, least), here.offsetTop - here.offsetHeight);
  }
}
