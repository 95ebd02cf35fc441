// The computer's ladder on the home page.

import { el } from "../dom.js";
import { climbIn, TOP_STEP } from "../ladder.js";
import { readStored, store } from "../storage.js";
import { t } from "../texts.js";
import { LEVELS, stepName } from "../words/voice.js";

const STEPS = Array.from({ length: TOP_STEP }, (_, index) => index + 1);

/** @param {number} step */
const nameFor = (step) => LEVELS[step] ?? String(step);

/**
 * How well the computer plays. A newcomer sees the three names first. A climber starts at the next step up.
 * @param {string} game
 */
export function stepField(game) {
  const beaten = climbIn(game)?.beaten;
  const chosen = beaten ? nameFor(Math.min(beaten + 1, TOP_STEP)) : readStored("level");
  /** @param {number} step */
  const choice = (step) => el("option", { value: nameFor(step), selected: nameFor(step) === chosen }, stepName(step));
  const others = el("optgroup", { label: t("level.others") }, ...STEPS.filter((step) => !LEVELS[step]).map(choice));
  const choices = beaten ? STEPS.map(choice) : [...STEPS.filter((step) => LEVELS[step]).map(choice), others];
  const select = el("select", { name: "level", "aria-label": t("home.level") }, ...choices);
  select.addEventListener("change", () => store("level", select.value));
  return { element: select, value: () => STEPS.find((step) => nameFor(step) === select.value) };
}

/**
 * How far the reader has climbed, once they have played the computer.
 * @param {string} game
 */
export function climbLine(game) {
  const climb = climbIn(game);
  if (!climb) return "";
  const rungs = STEPS.map((step) => el("i", { "data-beaten": step <= climb.beaten }));
  const label = t("level.beaten", { step: climb.beaten, top: TOP_STEP });
  const ladder = el("span", { role: "img", "aria-label": label, title: label }, ...rungs);
  return el("span", { class: "climb" }, ladder, t("level.record", climb));
}
