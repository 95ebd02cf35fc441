/** @import { GameOption, OptionValue } from "../types.js" */

import { el } from "../dom.js";
import { optionText, t } from "../texts.js";

/** @typedef {{element: HTMLElement, value: () => OptionValue}} Field */

/** The limits worth offering, of the many that the server would take. */
const USUAL_LIMITS = [1, 2, 3, 5, 10, 20];

/**
 * @param {GameOption} option
 * @returns {OptionValue[]}
 */
function valuesOf(option) {
  switch (option.type) {
    case "number":
      return Array.from({ length: option.max - option.min + 1 }, (_, index) => option.min + index);
    case "limit":
      return [...USUAL_LIMITS.filter((limit) => limit >= option.min && limit <= option.max), null];
    case "flag":
      return [false, true];
    case "choice":
      return option.values;
    default:
      return [];
  }
}

/**
 * A labelled control for one of a game's options.
 * @param {GameOption} option
 * @returns {Field}
 */
export function optionField(option) {
  const values = [...new Set([...valuesOf(option), option.default])];
  const choices = values.map((value) => {
    const text = optionText(option.name, value);
    return el("option", { value: String(value), selected: value === option.default }, text);
  });
  const select = el("select", { name: option.name }, ...choices);
  return {
    element: el("label", { class: "field" }, el("span", {}, t(`option.${option.name}`)), select),
    value: () => values[select.selectedIndex],
  };
}
