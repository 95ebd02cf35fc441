/** @import { Board, Move, Side, Step } from "../types.js" */

import { el, setAttributes, setText } from "../dom.js";
import { t } from "../texts.js";
import { Hollow } from "./hollow.js";
import { SIDES } from "./position.js";

/**
 * @typedef {object} Marks
 * @property {Move[]} [playable] the pits that answer a tap
 * @property {Move | null} [last] the last move
 * @property {Move | null} [sending] a move that is not saved yet
 * @property {Move | null} [best] a move to recommend. Texts call its mark ★
 * @property {Move | null} [played] the move chosen from this board, in a review. Texts call its mark ▲
 */

/**
 * Draws a board and reports taps. It knows neither rules nor rooms.
 * Hints and the review use only `element`, `orient`, `draw` and `mark`.
 */
export class BoardView {
  element = el("div", { class: "board" });
  #hand = el("span", { class: "hand", "aria-hidden": "true", hidden: true });
  #rows;
  #onPick;
  /** @type {Record<Side, string>} */
  #names = { south: "", north: "" };
  /** @type {Side | null} */
  #near = null;
  /** @type {HTMLElement | null} */
  #touched = null;
  /** @type {HTMLElement | null} */
  #justPicked = null;

  /**
   * @param {number} pitCount pits a side
   * @param {(move: Move) => void} [onPick] without it the board is only a picture
   */
  constructor(pitCount, onPick) {
    this.#onPick = onPick;
    this.#rows = { south: this.#makeRow("south", pitCount), north: this.#makeRow("north", pitCount) };
    this.orient("south", this.#names);
  }

  /**
   * @param {Side} near the side drawn at the bottom
   * @param {Record<Side, string>} names what to call each side
   */
  orient(near, names) {
    this.#names = names;
    for (const side of SIDES) setText(this.#rows[side].owner, names[side]);
    if (near === this.#near) return;
    this.#near = near;
    for (const side of SIDES) {
      const { row, store } = this.#rows[side];
      for (const part of [row, store.element]) part.dataset.place = side === near ? "near" : "far";
    }
    const parts = SIDES.flatMap((side) => [this.#rows[side].row, this.#rows[side].store.element]);
    this.element.replaceChildren(...parts, this.#hand);
  }

  /** @param {Board} board */
  draw(board) {
    for (const side of SIDES) {
      const { pits, store } = this.#rows[side];
      const name = this.#names[side];
      pits.forEach((hollow, pit) => {
        const count = board.pits[side][pit];
        const closed = pit >= (board.open?.[side] ?? pits.length);
        const label = t(closed ? "board.closed_pit" : "board.pit", { name, pit: pit + 1, count });
        hollow.fill(count);
        setAttributes(hollow.element, { "data-closed": closed, "aria-label": label });
      });
      const count = board.stores[side];
      store.fill(count);
      setAttributes(store.element, { "aria-label": t("board.store", { name, count }) });
    }
  }

  /** @param {Marks} marks */
  mark({ playable = [], last, sending, best, played }) {
    for (const side of SIDES) {
      this.#rows[side].pits.forEach(({ element }, pit) => {
        /** @param {Move | null | undefined} move */
        const isHere = (move) => move?.side === side && move.pit === pit;
        // Not `disabled`, which would throw the keyboard's focus off the board after every move.
        setAttributes(element, {
          "aria-disabled": this.#onPick && String(!playable.some(isHere)),
          "data-last": isHere(last),
          "data-sending": isHere(sending),
          "data-best": isHere(best),
          "data-played": isHere(played),
        });
      });
    }
  }

  /**
   * Points at the hollow where a step happens, or at none.
   * @param {Step | null} step
   * @param {number} [inHand]
   */
  point(step, inHand = 0) {
    this.#touched?.removeAttribute("data-step");
    this.#touched = null;
    this.#hand.hidden = inHand === 0;
    if (!step || !("pit" in step)) return;
    const { pits, store } = this.#rows[step.side];
    const { element } = step.pit === null ? store : pits[step.pit];
    element.dataset.step = step.type;
    this.#touched = element;
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = element;
    this.#hand.style.translate = `${offsetLeft + offsetWidth / 2}px ${offsetTop + offsetHeight / 2}px`;
    setText(this.#hand, String(inHand));
  }

  /**
   * @param {Side} side
   * @param {number} pitCount
   */
  #makeRow(side, pitCount) {
    const twist = SIDES.indexOf(side) * pitCount;
    const pits = Array.from({ length: pitCount }, (_, pit) => new Hollow(this.#makePit(side, pit), twist + pit));
    const row = el("div", { class: "row" }, ...pits.map((hollow) => hollow.element));
    const owner = el("span", { class: "owner" });
    const store = new Hollow(el("div", { class: "store", role: "img", "data-store": side }, owner), twist);
    return { row, pits, store, owner };
  }

  /**
   * @param {Side} side
   * @param {number} pit
   */
  #makePit(side, pit) {
    if (!this.#onPick) return el("span", { class: "pit", role: "img" });
    const button = el("button", { type: "button", class: "pit", "data-side": side, "data-pit": pit });
    button.addEventListener("click", (event) => {
      // On a fast network the answer can arrive between the two halves of a double tap.
      const repeated = event.detail === 2 && this.#justPicked === button;
      const picked = !repeated && button.getAttribute("aria-disabled") === "false";
      this.#justPicked = picked ? button : null;
      if (picked) this.#onPick?.({ side, pit });
    });
    return button;
  }
}
