import { el } from "../dom.js";
import { icon } from "../icons.js";
import { streak, today } from "../puzzle/progress.js";
import { siteUrl } from "../site.js";
import { t } from "../texts.js";

/** The way to the day's puzzle, with the reader's streak. */
export function dailyLink() {
  const { count, isDone } = streak();
  const note = [t(isDone ? "daily.done" : "daily.lead"), count > 0 ? t("daily.streak", { count }) : ""].join(" ");
  const words = el("span", {}, el("strong", {}, t("daily.title")), " ", el("span", { class: "quiet known" }, note));
  const attributes = { class: "other", "data-action": "daily", href: siteUrl(`puzzles/${today()}`).href };
  return el("a", attributes, icon("puzzle"), words);
}
