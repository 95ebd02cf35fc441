import { button } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { t } from "../texts.js";

let serial = 0;

/** A labelled number between a minus and a plus. */
export class Stepper {
  #input;
  #label;
  #less;
  #more;
  #value = 0;

  /**
   * @param {string} name
   * @param {number} min
   * @param {number} max
   * @param {(value: number) => void} onChange
   */
  constructor(name, min, max, onChange) {
    const id = `stepper-${serial++}`;
    /** @param {number} value */
    const change = (value) => onChange(Math.min(max, Math.max(min, Math.trunc(value))));
    this.#label = el("label", { for: id });
    this.#input = el("input", { id, name, type: "number", inputmode: "numeric", min, max });
    this.#less = button({}, () => change(this.#value - 1), "−");
    this.#more = button({}, () => change(this.#value + 1), "+");
    this.#input.addEventListener("input", () => {
      // An emptied field is on its way to another number.
      if (!Number.isNaN(this.#input.valueAsNumber)) change(this.#input.valueAsNumber);
    });
    this.#input.addEventListener("focus", () => this.#input.select());
    this.#input.addEventListener("blur", () => this.#write());
    this.element = el("div", { class: "stepper" }, this.#label, this.#less, this.#input, this.#more);
  }

  /**
   * @param {string} name what the number counts
   * @param {number} value
   */
  show(name, value) {
    this.#value = value;
    setText(this.#label, name);
    setAttributes(this.#less, { "aria-label": t("setup.less", { name }) });
    setAttributes(this.#more, { "aria-label": t("setup.more", { name }) });
    if (this.#input.valueAsNumber !== value) this.#write();
  }

  #write() {
    this.#input.value = String(this.#value);
  }
}
