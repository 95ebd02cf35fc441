/** @import { IconName } from "../icons.js" */

import { closeOnBack } from "../back.js";
import { tool } from "../controls.js";
import { el, setAttributes } from "../dom.js";
import { shield } from "../taps.js";
import { t } from "../texts.js";

/** As in room.css. */
export const wideScreen = matchMedia("(min-width: 60rem) and (min-height: 34rem)");

/** @type {Panel | null} */
let opened = null;

/**
 * The moves or the chat. It stands beside the board on a wide screen. On any other it takes the board's place when it
 * is asked for, so that the clocks, the prompts and the bar stay in reach.
 */
export class Panel {
  #onChange;
  #release = () => {};
  #isOffered = false;

  /**
   * @param {"moves" | "chat"} name
   * @param {IconName} picture
   * @param {() => void} onChange
   */
  constructor(name, picture, onChange) {
    const heading = t(`${name}.heading`);
    const close = tool("close", "close", t("sheet.close"), () => this.close());
    this.#onChange = onChange;
    this.button = tool(name, picture, heading, () => (opened === this ? this.close() : this.#open()));
    this.body = el("div", { class: "panel-body" });
    const header = el("header", {}, el("h2", {}, heading), close);
    this.element = el("section", { class: `panel ${name}`, "aria-label": heading, tabindex: -1 }, header, this.body);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
  }

  get shown() {
    return this.#isOffered && (wideScreen.matches || opened === this);
  }

  /** @param {boolean} isOffered */
  render(isOffered) {
    this.#isOffered = isOffered;
    if (!isOffered || wideScreen.matches) this.#shut();
    this.element.hidden = !this.shown;
    setAttributes(this.button, { hidden: !isOffered || wideScreen.matches, "aria-expanded": String(opened === this) });
  }

  close() {
    if (opened !== this) return;
    this.#shut();
    this.button.focus();
    this.#onChange();
  }

  #shut() {
    if (opened !== this) return;
    opened = null;
    this.#release();
  }

  #open() {
    opened?.close();
    opened = this;
    this.#release = closeOnBack(() => this.close());
    this.#onChange();
    shield(this.button);
    this.element.focus();
  }
}
