/** @import { Reader } from "../words/voice.js" */
/** @import { State } from "../protocol.js" */

import { opposite } from "../board/position.js";
import { button, problemLine } from "../controls.js";
import { makeDialog } from "../dialog.js";
import { el, setAttributes, setText } from "../dom.js";
import { errorText, t } from "../texts.js";
import { namesOf, nearSide } from "../words/voice.js";
import { LeadGraph } from "./graph.js";
import { ReviewLoader } from "./loader.js";
import { LossList } from "./losses.js";
import { MovePanel } from "./move.js";

/** @typedef {Reader & {id: string, state: State | null}} ReviewedRoom */

let serial = 0;

/** The review of a finished game, over the room's page. It loads only while it is open. */
export class ReviewDialog {
  #loader;
  #graph;
  #move;
  #losses;
  #body;
  #element;
  /** The chosen move's place among the verdicts. */
  #index = 0;
  #progress = el("span", { id: `review-progress-${serial++}`, class: "quiet" });
  #bar = el("progress", { "aria-labelledby": this.#progress.id });
  #problem = problemLine();
  #retry = button({}, () => this.#loader.start(), t("review.retry"));

  /**
   * @param {ReviewedRoom} session
   * @param {State} state
   * @param {number} number of the game in its room
   */
  constructor(session, { game, board }, number) {
    const [near, names] = [nearSide(session), namesOf(session)];
    this.#loader = new ReviewLoader(session.id, number, () => this.#draw());
    this.#graph = new LeadGraph(near, names, (ply) => this.#choosePly(ply));
    this.#move = new MovePanel(board.pits.south.length, session, (index) => this.#choose(index));
    this.#losses = [near, opposite(near)].map(
      (side) =>
        new LossList(side, names[side], (ply) => {
          this.#choosePly(ply);
          this.#move.element.scrollIntoView({ block: "nearest" });
        }),
    );

    const about = el("p", { class: "quiet" }, t(board.round ? "review.graph.about_rounds" : "review.graph.about"));
    const lists = this.#losses.map((list) => list.element);
    this.#body = el(
      "div",
      { class: "review-body" },
      el("section", { class: "lead" }, el("h3", {}, t("review.graph")), about, this.#graph.element),
      this.#move.element,
      el("section", { class: "worst" }, el("h3", {}, t("review.losses")), ...lists),
    );
    const close = button({}, () => this.#element.close(), t("review.close"));
    const heading = el("h2", {}, t("review.heading"));
    this.#element = makeDialog(
      { class: "review", "data-game": game, "aria-label": t("review.heading") },
      el("header", {}, heading, el("div", { class: "progress" }, this.#progress, this.#bar), close),
      this.#problem,
      this.#retry,
      this.#body,
    );
    this.#element.addEventListener("close", () => {
      // The event comes late, perhaps after the dialog has opened again.
      if (!this.#element.open) this.#loader.stop();
    });
    document.body.append(this.#element);
  }

  open() {
    this.#loader.start();
    this.#element.showModal();
  }

  remove() {
    this.#element.close();
    this.#element.remove();
  }

  #draw() {
    const { verdicts, total, next, problem } = this.#loader;
    setText(this.#progress, this.#progressText());
    setAttributes(this.#bar, { max: total, value: total && next, hidden: next === null || problem !== null });
    setText(this.#problem, problem ? errorText(problem) : "");
    this.#retry.hidden = !problem;
    this.#body.hidden = verdicts.length === 0;
    if (!total || verdicts.length === 0) return;
    this.#graph.draw(verdicts, total);
    for (const list of this.#losses) list.draw(verdicts, next === null);
    this.#choose(this.#index);
  }

  #progressText() {
    const { total, next, waiting, problem } = this.#loader;
    if (waiting) return t("review.waiting");
    if (total === null) return problem ? "" : t("review.starting");
    return total === 0 ? t("review.empty") : t("review.progress", { done: next ?? total, total });
  }

  /** @param {number} ply if it has no verdict yet, the last one that has is chosen */
  #choosePly(ply) {
    const { verdicts } = this.#loader;
    const index = verdicts.findIndex((verdict) => verdict.ply >= ply);
    this.#choose(index < 0 ? verdicts.length - 1 : index);
  }

  /** @param {number} index */
  #choose(index) {
    const { verdicts, total } = this.#loader;
    if (!total || !verdicts[index]) return;
    this.#index = index;
    this.#move.draw(verdicts, index, total);
    for (const part of [this.#graph, ...this.#losses]) part.point(verdicts[index].ply);
  }
}
