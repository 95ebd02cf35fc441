/** @import { Attributes } from "./dom.js" */

import { el, setAttributes } from "./dom.js";

const CONTROLS = ":is(a[href], button, input, select, textarea, summary, [tabindex]):not(:disabled)";

/** @type {HTMLDialogElement[]} the imitations that are open, the topmost first */
const stack = [];

/**
 * A closed dialog, for `showModal`. Close it before removing it.
 * @param {Attributes} attributes
 * @param {...Node} children
 */
export function makeDialog(attributes, ...children) {
  const dialog = el("dialog", attributes, ...children);
  if (!dialog.showModal) imitate(dialog);
  return dialog;
}

/**
 * As much of a modal dialog as the page uses, for Safari before 15.4 and Firefox before 98.
 * @param {HTMLDialogElement} dialog
 */
function imitate(dialog) {
  const backdrop = el("div", { class: "backdrop" });
  /** @type {Element | null} */
  let opener = null;
  const controls = () =>
    /** @type {HTMLElement[]} */ ([...dialog.querySelectorAll(CONTROLS)]).filter((one) => one.offsetParent);

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    if (stack[0] !== dialog || (event.key !== "Escape" && event.key !== "Tab")) return;
    event.preventDefault();
    if (event.key === "Escape") return dialog.close();
    const order = event.shiftKey ? controls().reverse() : controls();
    const after = order.slice(order.indexOf(/** @type {HTMLElement} */ (document.activeElement)) + 1);
    // Some refuse the focus, such as those in closed details.
    for (const next of [...after, ...order]) {
      next.focus();
      if (next === document.activeElement) return;
    }
  };

  /** @param {boolean} open */
  const setOpen = (open) => {
    dialog.open = open;
    setAttributes(dialog, { open });
  };

  dialog.returnValue = "";
  dialog.showModal = () => {
    if (dialog.open) return;
    opener = document.activeElement;
    dialog.style.zIndex = backdrop.style.zIndex = String(10 + stack.unshift(dialog));
    dialog.before(backdrop);
    setOpen(true);
    addEventListener("keydown", onKey, true);
    (controls().find((one) => one.hasAttribute("autofocus")) ?? controls()[0])?.focus();
  };
  dialog.close = (value = dialog.returnValue) => {
    if (!dialog.open) return;
    dialog.returnValue = value;
    stack.splice(stack.indexOf(dialog), 1);
    backdrop.remove();
    setOpen(false);
    removeEventListener("keydown", onKey, true);
    if (opener instanceof HTMLElement) opener.focus();
    setTimeout(() => dialog.dispatchEvent(new Event("close")));
  };

  setAttributes(dialog, { role: "dialog", "aria-modal": "true" });
  backdrop.addEventListener("click", () => dialog.click());
  dialog.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.getAttribute("method") !== "dialog") return;
    event.preventDefault();
    dialog.close(form.querySelector("button")?.value);
  });
}
