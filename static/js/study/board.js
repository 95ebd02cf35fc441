/** @import { Place } from "../board/view.js" */
/** @import { Board } from "../protocol.js" */

import { opposite, SIDES } from "../board/position.js";
import { BoardView } from "../board/view.js";
import { el, setAttributes } from "../dom.js";
import { t } from "../texts.js";

/** A second digit within this time extends the first: 1 and then 2 make 12. */
const TYPING_MS = 1000;

/** A board whose pits and stores are chosen by tap or by key, to have their seeds changed. */
export class EditableBoard {
  #view;
  #pitCount;
  /** @type {(Place & {element: HTMLElement})[]} in the order of sowing */
  #ring;
  #chosen = 0;
  #typed = { digits: "", time: 0 };
  #onChoose;
  #onEdit;

  /**
   * @param {number} pitCount
   * @param {() => void} onChoose
   * @param {(change: (seeds: number) => number) => void} onEdit asks to change the chosen place's seeds
   */
  constructor(pitCount, onChoose, onEdit) {
    this.#pitCount = pitCount;
    this.#onChoose = onChoose;
    this.#onEdit = onEdit;
    this.#view = new BoardView(pitCount);
    this.#view.orient("south", { south: t("name.south"), north: t("name.north") });
    this.element = el("div", { class: "editable", role: "group", "aria-label": t("setup.board") }, this.#view.element);
    // The view lists the near row, its store, the far row and its store.
    const hollows = /** @type {NodeListOf<HTMLElement>} */ (this.element.querySelectorAll(".pit, .store"));
    this.#ring = Array.from(hollows, (element, index) => {
      const pit = index % (pitCount + 1);
      element.setAttribute("role", "button");
      element.addEventListener("click", () => this.#choose(index));
      return { element, side: SIDES[index > pitCount ? 1 : 0], pit: pit === pitCount ? null : pit };
    });
    this.element.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.#press(event)) event.preventDefault();
    });
  }

  /** @returns {Place} */
  get chosen() {
    return this.#ring[this.#chosen];
  }

  /** @param {Board} board */
  draw(board) {
    this.#view.draw(board);
    this.#ring.forEach(({ element }, index) => {
      const chosen = index === this.#chosen;
      setAttributes(element, { "aria-pressed": String(chosen), tabindex: chosen ? 0 : -1 });
    });
  }

  /** @param {number} index */
  #choose(index) {
    this.#chosen = index;
    this.#typed.digits = "";
    this.#onChoose();
    this.#ring[index].element.focus();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key means something here
   */
  #press({ key, timeStamp }) {
    const earlier = timeStamp - this.#typed.time < TYPING_MS ? this.#typed.digits : "";
    const digits = /^\d$/.test(key) ? (earlier + key).slice(-3) : "";
    this.#typed = { digits, time: timeStamp };
    if (digits) this.#onEdit(() => Number(digits));
    else if (key === "+" || key === "=") this.#onEdit((seeds) => seeds + 1);
    else if (key === "-") this.#onEdit((seeds) => seeds - 1);
    else if (key === "Delete" || key === "Backspace") this.#onEdit(() => 0);
    else if (key.startsWith("Arrow")) this.#choose(this.#towards(key));
    else return key === " " || key === "Enter";
    return true;
  }

  /**
   * South's row runs rightwards along the bottom to its store, and north's leftwards along the top.
   * @param {string} arrow
   */
  #towards(arrow) {
    const { side, pit } = this.chosen;
    const { length } = this.#ring;
    if (arrow === "ArrowUp" || arrow === "ArrowDown") {
      const wanted = arrow === "ArrowUp" ? "north" : "south";
      return pit !== null && wanted === opposite(side) ? 2 * this.#pitCount - this.#chosen : this.#chosen;
    }
    const onwards = (arrow === "ArrowRight") === (side === "south");
    return onwards && pit === null ? this.#chosen : (this.#chosen + (onwards ? 1 : length - 1)) % length;
  }
}
