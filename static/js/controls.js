// The few controls that every page shares.

/** @import { Attributes } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

import { closeOnBack } from "./back.js";
import { makeDialog } from "./dialog.js";
import { el } from "./dom.js";
import { icon } from "./icons.js";
import { shield } from "./taps.js";
import { t } from "./texts.js";

let serial = 0;

/**
 * @param {Attributes} attributes
 * @param {() => void} onPress
 * @param {...(Node | string)} children
 */
export function button(attributes, onPress, ...children) {
  const element = el("button", { type: "button", class: "button", ...attributes }, ...children);
  element.addEventListener("click", onPress);
  return element;
}

/**
 * A button that shows only a picture.
 * @param {string} action
 * @param {IconName} picture
 * @param {string} label
 * @param {() => void} onPress
 */
export function tool(action, picture, label, onPress) {
  return button({ class: "tool", "data-action": action, "aria-label": label, title: label }, onPress, icon(picture));
}

/** An empty line for saying what went wrong. It takes no room until it has text. */
export function problemLine() {
  return el("p", { class: "problem", role: "alert" });
}

/**
 * Radio buttons side by side.
 * @param {string} legend
 * @param {{value: string, label: Node | string}[]} choices
 * @param {string} chosen
 * @param {(value: string) => void} onChoose
 */
export function segments(legend, choices, chosen, onChoose) {
  const name = `segments-${serial++}`;
  const labels = choices.map(({ value, label }) => {
    const input = el("input", { type: "radio", name, value, checked: value === chosen });
    input.addEventListener("change", () => onChoose(value));
    return el("label", {}, input, el("span", {}, label));
  });
  return el("fieldset", { class: "segments" }, el("legend", {}, legend), el("div", {}, ...labels));
}

/**
 * A closed dialog: a sheet at the foot of a phone, a card on a larger screen.
 * @param {string} kind a class to style it by
 * @param {string} heading
 * @param {...Node} children
 */
export function makeSheet(kind, heading, ...children) {
  const close = tool("close", "close", t("sheet.close"), () => sheet.close());
  const header = el("header", {}, el("h2", {}, heading), close);
  const body = el("div", { class: "sheet-body" }, header, ...children);
  const sheet = makeDialog({ class: `sheet ${kind}`, "aria-label": heading }, body);
  // The body covers the dialog, so only a click on the backdrop has this target.
  sheet.addEventListener("click", ({ target }) => target === sheet && !("fresh" in sheet.dataset) && sheet.close());
  const [show, hide] = [sheet.showModal.bind(sheet), sheet.close.bind(sheet)];
  let release = () => {};
  sheet.showModal = () => {
    if (sheet.open) return;
    show();
    shield(sheet);
    release = closeOnBack(() => sheet.close());
  };
  sheet.close = (...value) => {
    release();
    hide(...value);
  };
  // Escape and a form close it by other means. The event comes late, perhaps after it has opened again.
  sheet.addEventListener("close", () => sheet.open || release());
  return sheet;
}

/**
 * Shows a new sheet, which closing removes.
 * @param {Parameters<typeof makeSheet>} contents
 */
export function openSheet(...contents) {
  const sheet = makeSheet(...contents);
  sheet.addEventListener("close", () => sheet.remove());
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}

/**
 * @param {string} label
 * @param {string} warning
 * @param {() => void} act
 */
export function confirmAction(label, warning, act) {
  const agree = () => {
    sheet.close();
    act();
  };
  const sheet = openSheet(
    "confirm",
    label,
    el("p", {}, warning),
    button({ class: "button grave", "data-action": "confirm" }, agree, label),
    button({ autofocus: true }, () => sheet.close(), t("menu.cancel")),
  );
  return sheet;
}
