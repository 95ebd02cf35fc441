import { el, setAttributes, setText } from "../dom.js";

/** More would not fit. The numeral always tells the true count. */
const MOST_SEEDS_DRAWN = 30;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** A pit or a store: its seeds and its numeral. */
export class Hollow {
  #seeds = el("span", { class: "seeds" });
  #count = el("span", { class: "count" });
  #twist;

  /**
   * @param {HTMLElement} element
   * @param {number} twist turns the heap, so that no two hollows look alike
   */
  constructor(element, twist) {
    this.element = element;
    this.#twist = twist;
    element.append(el("span", { class: "bowl" }, this.#seeds), this.#count);
  }

  /** @param {number} count */
  fill(count) {
    setText(this.#count, String(count));
    setAttributes(this.element, { "data-seeds": count });
    const drawn = Math.max(0, Math.min(count, MOST_SEEDS_DRAWN));
    while (this.#seeds.childElementCount > drawn) this.#seeds.lastElementChild?.remove();
    while (this.#seeds.childElementCount < drawn) this.#seeds.append(this.#seed(this.#seeds.childElementCount));
  }

  /**
   * Seeds lie on a sunflower's spiral, so each new one finds room without moving the others.
   * @param {number} index
   */
  #seed(index) {
    const angle = this.#twist + index * GOLDEN_ANGLE;
    const radius = 10 * Math.sqrt((index % 14) + 0.6);
    const seed = el("span", { class: "seed" });
    seed.style.left = `${50 + radius * Math.cos(angle)}%`;
    seed.style.top = `${50 + radius * Math.sin(angle)}%`;
    seed.style.rotate = `${angle * 3}rad`;
    return seed;
  }
}
