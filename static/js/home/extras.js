/** @import { IconName } from "../icons.js" */

import { el } from "../dom.js";
import { icon } from "../icons.js";
import { streak, today } from "../puzzle/progress.js";
import { siteUrl } from "../site.js";
import { t } from "../texts.js";

/** @type {(name: IconName, path: string, title: string, note: string) => HTMLElement} */
function row(name, path, title, note) {
  const words = el("span", {}, el("strong", {}, title), " ", el("span", { class: "quiet known" }, note));
  return el("a", { class: "other", "data-action": name, href: siteUrl(path).href }, icon(name), words);
}

/** The ways to the day's puzzle, with the reader's streak, and to tournaments. */
export function extras() {
  const { count, isDone } = streak();
  const note = [t(isDone ? "daily.done" : "daily.lead"), count > 0 ? t("daily.streak", { count }) : ""].join(" ");
  return el(
    "div",
    { class: "others" },
    row("daily", `puzzles/${today()}`, t("daily.title"), note),
    row("tournaments", "t", t("home.tournaments"), t("home.tournaments.lead")),
  );
}
