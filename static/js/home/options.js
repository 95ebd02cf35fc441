/** @import { OptionSpec, OptionValue } from "../protocol.js" */

import { segments } from "../controls.js";
import { el } from "../dom.js";
import { optionText, t } from "../texts.js";

/** @typedef {{element: HTMLElement, value: () => OptionValue}} Field */

/** The limits worth offering, of the many that the server would take. */
const USUAL_LIMITS = [1, 3];
const CLOCKS = [
  { minutes: 1, increment: 2 },
  { minutes: 3, increment: 2 },
  { minutes: 5, increment: 5 },
  { minutes: 10, increment: 10 },
  { minutes: 30, increment: 20 },
];

/**
 * @param {OptionSpec} option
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
 * @param {OptionSpec} option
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

/**
 * How long the match lasts. Where the default has no limit the shortest is chosen, so a newcomer does not begin a game of hours.
 * @param {OptionSpec} option
 * @returns {Field}
 */
export function lengthField(option) {
  const values = valuesOf(option);
  const unlimited = el("span", {}, t("home.unlimited"), " ", el("small", {}, t("home.unlimited_note")));
  const choices = values.map((value) => ({
    value: String(value),
    label: value === null ? unlimited : optionText(option.name, value),
  }));
  let chosen = String(option.default ?? values[0]);
  const element = segments(t(`option.${option.name}`), choices, chosen, (value) => {
    chosen = value;
  });
  element.dataset.option = option.name;
  return { element, value: () => values.find((value) => String(value) === chosen) ?? null };
}

/**
 * The time that each player gets.
 * @param {number} [minutes] those of the clock to begin with, if any
 */
export function clockField(minutes) {
  const choices = CLOCKS.map((clock) =>
    el(
      "option",
      { value: `${clock.minutes}+${clock.increment}`, selected: clock.minutes === minutes },
      t("clock.setting", clock),
    ),
  );
  const select = el("select", { name: "clock" }, el("option", { value: "" }, t("clock.off")), ...choices);
  return {
    element: el("label", { class: "field" }, el("span", {}, t("clock.label")), select),
    value: () => (select.value ? CLOCKS[select.selectedIndex - 1] : undefined),
  };
}
