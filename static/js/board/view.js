/** @import { Board, ScoredMove, Side, Step } from "../protocol.js" */
/** @import { RowPit } from "./position.js" */

import { el, setAttributes } from "../dom.js";
import { t } from "../texts.js";
import { marginText, pitLabel } from "../words/notation.js";
import { centreOf, fly, land } from "./flight.js";
import { PIT, STORE } from "./heap.js";
import { Hollow, makeSeed } from "./hollow.js";
import { markAt } from "./marks.js";
import { opposite, SIDES } from "./position.js";
import { measured } from "./size.js";

/** @typedef {{side: Side, pit: number | null}} Place a pit, or with `pit` null a store */

/**
 * @typedef {object} Marks
 * @property {RowPit[]} [playable] the pits that answer a tap
 * @property {Place | null} [last] the last move
 * @property {RowPit | null} [sending] a move that is not saved yet
 * @property {Place | null} [best] a move to recommend. Texts call its mark ★
 * @property {ScoredMove[]} [scores] what each move is worth, the best first
 * @property {Place | null} [played] the move chosen from this board, in a review. Texts call its mark ▲
 */

/** In a long relay a step is too quick for a flight to be seen, and measuring one would cost a frame. */
const QUICK_STEP_MS = 80;

/** Draws a board. It knows neither rules nor rooms, and the style sheet alone decides where each hollow lies. */
export class BoardView {
  #wood = el("div", { class: "wood" });
  element = measured("board", el("div", { class: "board" }, this.#wood));
  #hand = new Hollow(el("span", { class: "hand", "aria-hidden": "true" }), PIT, 0);
  #rows;
  #live;
  /** @type {Record<Side, string>} */
  #names = { south: "", north: "" };
  /** @type {Side | null} */
  #near = null;
  #seedsMade = 0;
  /** @type {Map<Element, {x: number, y: number}>} where the bowls are, for as long as one move is shown */
  #centres = new Map();

  /**
   * @param {number} pitCount pits a side
   * @param {{live?: boolean}} [options] a live board's pits are buttons. Any other is only a picture
   */
  constructor(pitCount, { live = false } = {}) {
    this.#live = live;
    this.#rows = { south: this.#makeRow("south", pitCount), north: this.#makeRow("north", pitCount) };
    this.element.style.setProperty("--pits", String(pitCount));
    setAttributes(this.element, { "data-numbered": /\d/.test(pitLabel({ side: "south", pit: 0 })) });
    this.orient("south", this.#names);
  }

  /**
   * @param {Side} near the reader's side
   * @param {Record<Side, string>} names what to call each side
   */
  orient(near, names) {
    this.#names = names;
    if (near === this.#near) return;
    this.#near = near;
    const parts = [near, opposite(near)].flatMap((side) => {
      const parts = [this.#rows[side].row, this.#rows[side].store.element];
      for (const part of parts) part.dataset.place = side === near ? "near" : "far";
      return parts;
    });
    this.#wood.replaceChildren(...parts, this.#hand.element);
  }

  /**
   * Shows a board at rest. Seeds that are already in the right hollow stay where they lie.
   * @param {Board} board
   * @param {number} [duration] of the other seeds' flight
   */
  draw(board, duration = 0) {
    land(this.element);
    this.#centres.clear();
    this.#flag("data-step", null);
    const wanted = SIDES.flatMap((side) => [
      ...this.#rows[side].pits.map((hollow, pit) => ({ hollow, count: board.pits[side][pit] })),
      { hollow: this.#rows[side].store, count: board.stores[side] },
    ]).concat({ hollow: this.#hand, count: 0 });
    const spare = wanted.flatMap(({ hollow, count }) => hollow.take(hollow.size - count));
    for (const { hollow, count } of wanted) {
      fly(spare.splice(0, count - hollow.size), hollow, duration);
      while (hollow.size < count) hollow.put(makeSeed(this.#seedsMade++));
    }
    for (const seed of spare) seed.remove();
    this.tally(board);
    this.#describe(board);
  }

  /**
   * Brings numerals and marked pits up to date with the seeds.
   * @param {Board} board
   */
  tally(board) {
    for (const side of SIDES) {
      const { pits, store } = this.#rows[side];
      pits.forEach((hollow, pit) => {
        this.#count(hollow);
        setAttributes(hollow.element, { "data-marked": markAt(board, { side, pit }) });
      });
      this.#count(store);
    }
  }

  /** @param {Board} board */
  #describe(board) {
    for (const side of SIDES) {
      const [{ pits, store }, name] = [this.#rows[side], this.#names[side]];
      pits.forEach(({ element, size: count }, pit) => {
        const mark = markAt(board, { side, pit });
        const label = t(mark ? `board.${mark}_pit` : "board.pit", { name, pit: pitLabel({ side, pit }), count });
        setAttributes(element, { "aria-label": label });
      });
      setAttributes(store.element, { "aria-label": t("board.store", { name, count: store.size }) });
    }
  }

  /** @param {Marks} marks */
  mark({ playable = [], last, sending, best, played, scores = [] }) {
    for (const side of SIDES) {
      this.#rows[side].pits.forEach(({ element }, pit) => {
        /** @param {Place | null | undefined} move */
        const isHere = (move) => move?.side === side && move.pit === pit;
        const score = scores.find(isHere);
        // Not `disabled`, which would throw the keyboard's focus off the board after every move.
        setAttributes(element, {
          "aria-disabled": this.#live && String(!playable.some(isHere)),
          "data-last": isHere(last),
          "data-sending": isHere(sending),
          "data-best": isHere(best),
          "data-played": isHere(played),
          "data-score": score && marginText(score),
          "aria-description": score && marginText(score),
          "data-proven": score?.proven,
          "data-top": score && score.margin === scores[0].margin,
        });
      });
    }
  }

  /** @param {Place} place */
  elementAt(place) {
    return this.#at(place).element;
  }

  /** @param {Place | null} place where a move's last seed would fall */
  preview(place) {
    this.#flag("data-landing", place);
  }

  /**
   * Rings the hollow that a step is about.
   * @param {Step} step
   */
  point(step) {
    if ("pit" in step) this.#flag("data-step", step, step.type);
    else if (step.type === "note" && step.kind === "extra_turn")
      this.#flag("data-step", { side: step.side, pit: null }, step.type);
  }

  /**
   * Moves the seeds that a step names. Notes, and steps newer than this page, move none.
   * @param {Step} step
   * @param {number} duration of the flight; 0 for none
   */
  carry(step, duration) {
    if (step.type === "swap") this.#swap(duration);
    const route = this.#routeOf(step);
    if (!route || !("pit" in step)) return;
    const [from, to] = route;
    // The hand is empty before a lift, so nobody sees it jump there.
    if (duration > 0 && to === this.#hand) this.#moveHand(step, 0);
    fly(from.take("seeds" in step ? step.seeds : 1), to, duration < QUICK_STEP_MS ? 0 : duration);
    if (duration === 0) return;
    if (from === this.#hand) this.#moveHand(step, duration);
    else this.#count(from);
    this.#hand.tally();
  }

  /** @param {number} duration */
  #swap(duration) {
    const [south, north] = SIDES.map((side) => [...this.#rows[side].pits, this.#rows[side].store]);
    south.forEach((one, index) => {
      const other = north[index];
      const [going, coming] = [one.take(one.size), other.take(other.size)];
      fly(going, other, duration);
      fly(coming, one, duration);
    });
  }

  /** @param {Step} step */
  #routeOf(step) {
    if (!("pit" in step) || step.type === "mark") return null;
    const here = this.#at(step);
    const { store } = this.#rows[step.type === "capture" ? step.by : step.side];
    const banked = [here, store];
    const routes = { lift: [here, this.#hand], sow: [this.#hand, here], refill: [store, here] };
    return { ...routes, capture: banked, four: banked, sweep: banked }[step.type];
  }

  /** @param {Place} place */
  #at({ side, pit }) {
    return pit === null ? this.#rows[side].store : this.#rows[side].pits[pit];
  }

  /**
   * The hand hovers towards the facing row, so that it does not hide the pit that it sows.
   * @param {Place} place
   * @param {number} duration
   */
  #moveHand(place, duration) {
    const { pits } = this.#rows[opposite(place.side)];
    const facing = place.pit === null ? null : pits[pits.length - 1 - place.pit];
    const hollow = this.#at(place);
    const [here, there] = [hollow, facing ?? hollow].map(({ bowl }) => this.#centreOf(bowl));
    const along = (/** @type {"x" | "y"} */ axis) => `${0.6 * here[axis] + 0.4 * there[axis]}px`;
    const { style } = this.#hand.element;
    style.transitionDuration = `${duration}ms`;
    style.transform = `translate(${along("x")}, ${along("y")})`;
  }

  /** @param {Element} bowl whose place is given from the middle of the board */
  #centreOf(bowl) {
    const known = this.#centres.get(bowl);
    if (known) return known;
    const [centre, origin] = [bowl, this.#wood].map(centreOf);
    const found = { x: centre.x - origin.x, y: centre.y - origin.y };
    this.#centres.set(bowl, found);
    return found;
  }

  /** @param {Hollow} hollow */
  #count(hollow) {
    hollow.tally();
    if (this.#live) setAttributes(hollow.element, { "data-seeds": hollow.size });
  }

  /**
   * Gives an attribute to one hollow, or to none.
   * @param {string} name
   * @param {Place | null} place
   */
  #flag(name, place, value = "") {
    this.#wood.querySelector(`[${name}]`)?.removeAttribute(name);
    if (place) this.#at(place).element.setAttribute(name, value);
  }

  /**
   * @param {Side} side
   * @param {number} pitCount
   */
  #makeRow(side, pitCount) {
    const key = 1 + SIDES.indexOf(side) * (pitCount + 1);
    const pits = Array.from({ length: pitCount }, (_, pit) => {
      const element = this.#live
        ? el("button", { type: "button", class: "pit", "data-side": side, "data-pit": pit })
        : el("span", { class: "pit", role: "img" });
      return new Hollow(element, PIT, key + pit, pitLabel({ side, pit }));
    });
    const row = el("div", { class: "row" }, ...pits.map((hollow) => hollow.element));
    const element = el("div", { class: "store", role: "img", "data-store": side });
    return { row, pits, store: new Hollow(element, STORE, key + pitCount) };
  }
}
