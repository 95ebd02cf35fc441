/** @import { Reader } from "../words/voice.js" */
/** @import { Source } from "./pages.js" */

import { button } from "../controls.js";
import { el } from "../dom.js";
import { t } from "../texts.js";
import { nameOf } from "../words/voice.js";

/** A match may have thousands of moves, so only this many are built at once. */
const ROWS = 50;

/** A game's moves, each a button. */
export class MoveList {
  #reader;
  #onPick;
  /** @type {Source["moves"]} */
  #moves = [];
  #current = 0;
  /** How many moves there were when the list was last drawn. */
  #drawn = 0;
  #parts = el("select", { "aria-label": t("replay.ranges") });
  #rows = el("div", { class: "move-rows" });
  element = el("div", { class: "move-list" }, this.#parts, this.#rows);

  /**
   * @param {Reader} reader
   * @param {(number: number) => void} onPick gets a move's number, from 1, or 0 for the start
   */
  constructor(reader, onPick) {
    this.#reader = reader;
    this.#onPick = onPick;
    this.#parts.addEventListener("change", () => {
      this.#drawRows();
      this.#rows.scrollTop = 0;
    });
  }

  /**
   * @param {Source["moves"]} moves
   * @param {number} current
   */
  draw(moves, current) {
    this.#moves = moves;
    this.#current = current;
    this.#drawPart(Math.floor(Math.max(0, current - 1) / ROWS));
  }

  /** Shows the moves that have been added, and leaves the reader where they are: at the end, if they were there. */
  grow() {
    if (!this.element.isConnected || this.#drawn === this.#moves.length) return;
    const { scrollTop, scrollHeight, clientHeight } = this.#rows;
    const atEnd = scrollHeight - scrollTop - clientHeight < 2;
    this.#drawPart(Math.max(0, this.#parts.selectedIndex));
    this.#rows.scrollTop = atEnd ? this.#rows.scrollHeight : scrollTop;
  }

  /** Puts the keyboard, and so the view, on the current move. */
  focus() {
    const row = this.#rows.querySelector("[aria-current]");
    if (row instanceof HTMLElement) row.focus();
  }

  /** @param {number} selected */
  #drawPart(selected) {
    const { length } = this.#moves;
    const parts = Array.from({ length: Math.ceil(length / ROWS) }, (_, part) => {
      const range = { from: part * ROWS + 1, to: Math.min(length, (part + 1) * ROWS) };
      return el("option", {}, t("replay.range", range));
    });
    this.#drawn = length;
    this.#parts.replaceChildren(...parts);
    this.#parts.selectedIndex = selected;
    this.#parts.hidden = parts.length < 2;
    this.#drawRows();
  }

  #drawRows() {
    const focused = this.#rows.querySelector(":focus")?.getAttribute("data-move");
    const from = Math.max(0, this.#parts.selectedIndex) * ROWS;
    const rows = this.#moves.slice(from, from + ROWS).flatMap(({ side, pit, kind, round }, index, shown) => {
      const number = from + index + 1;
      const what = t(`replay.row.${kind}`, { pit: (pit ?? 0) + 1 });
      const who = el("bdi", {}, nameOf(side, this.#reader));
      const row = this.#row(number, el("small", {}, `${number}`), " ", who, " ", el("b", {}, what));
      row.dataset.mover = side;
      return round && round !== shown[index - 1]?.round ? [el("h3", {}, t("replay.round", { round })), row] : [row];
    });
    this.#rows.replaceChildren(this.#row(0, t("replay.start")), ...rows);
    const again = focused && (this.#rows.querySelector(`[data-move="${focused}"]`) ?? this.#rows.lastElementChild);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }

  /**
   * @param {number} number
   * @param {...(Node | string)} children
   */
  #row(number, ...children) {
    const attributes = { class: "move-row", "data-move": number, "aria-current": number === this.#current && "true" };
    return button(attributes, () => this.#onPick(number), ...children);
  }
}
