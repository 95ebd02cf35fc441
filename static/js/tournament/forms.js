import { el } from "../dom.js";

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => el("label", { class: "field" }, el("span", {}, label), control);

/** @param {string} [value] */
export const nameInput = (value = "") =>
  el("input", { name: "name", value, required: true, maxlength: 360, dir: "auto", autocomplete: "off" });

/**
 * A form that does one thing at a time.
 * @param {string} action
 * @param {string} label of its button
 * @param {() => Promise<unknown>} onSubmit
 * @param {...Node} fields
 */
export function form(action, label, onSubmit, ...fields) {
  const element = el("form", {}, ...fields, el("button", { class: "button primary", "data-action": action }, label));
  let isBusy = false;
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    await onSubmit().finally(() => {
      isBusy = false;
    });
  });
  return element;
}

/** A place whose contents are made again only when what they show has changed, so that they keep the focus. */
export class Part {
  #shown = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /**
   * @param {unknown} facts
   * @param {() => (Node | string)[]} make
   * @returns {boolean} whether they were made again
   */
  show(facts, make) {
    const identity = JSON.stringify(facts);
    if (identity === this.#shown) return false;
    this.#shown = identity;
    const { activeElement } = document;
    const focused = this.element.contains(activeElement) && activeElement?.getAttribute("data-action");
    this.element.replaceChildren(...make());
    const again = focused && this.element.querySelector(`[data-action="${focused}"]`);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
    return true;
  }
}
