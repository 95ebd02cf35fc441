/** @import { Play } from "../moves/tree.js" */
/** @import { Viewer } from "../moves/viewer.js" */
/** @import { Reader } from "../words/voice.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Review, Verdict } from "./review.js" */

import { button } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { branchOf, isSame } from "../moves/tree.js";
import { t } from "../texts.js";
import { moveText } from "../words/notation.js";
import { certaintyText, outlookText } from "../words/outlook.js";
import { lossOf, markOf } from "./review.js";

/** What the move on show was worth, and the ways to do better. */
export class VerdictPanel {
  /** @type {number | null} the mistake that the reader is trying to better */
  trying = null;
  #viewer;
  #review;
  #engine;
  #reader;
  #move = el("strong");
  #words = el("span");
  #again;
  #better;
  #back;

  /**
   * @param {{viewer: Viewer, review: Review, engine: Engine, reader: Reader}} parts
   * @param {(parent: number, move: Play) => void} play
   */
  constructor({ viewer, review, engine, reader }, play) {
    this.#viewer = viewer;
    this.#review = review;
    this.#engine = engine;
    this.#reader = reader;
    const again = () => {
      this.trying = viewer.cursor;
      viewer.go(viewer.tree.nodes[viewer.cursor].parent);
    };
    const better = () => {
      const id = this.#isTrying ? Number(this.trying) : viewer.cursor;
      const best = this.of(id)?.best;
      if (best) play(viewer.tree.nodes[id].parent, best);
    };
    this.#again = button({ class: "button primary", "data-action": "try-again" }, again, t("review.try_again"));
    this.#better = button({ "data-action": "better" }, better, t("review.show_better"));
    this.#back = button({ "data-action": "main-line" }, () => viewer.go(this.#return), t("study.main_line"));
    this.element = el("p", { class: "verdict", role: "status" }, this.#move, " ", this.#words);
    this.buttons = [this.#again, this.#better, this.#back];
  }

  /** The move to mark as the one that was played, while the reader looks for a better. */
  get played() {
    return this.#isTrying ? this.#viewer.tree.nodes[Number(this.trying)] : null;
  }

  get #isTrying() {
    return this.trying !== null && this.#viewer.tree.nodes[this.trying].parent === this.#viewer.cursor;
  }

  /** The game's move that the line on show was tried in place of. */
  get #return() {
    const { tree, cursor } = this.#viewer;
    return Math.min(tree.length, branchOf(tree, cursor) + 1);
  }

  /**
   * @param {number} id
   * @returns {Verdict | undefined}
   */
  of(id) {
    const { nodes, length } = this.#viewer.tree;
    const [node, { verdicts }] = [nodes[id], this.#review];
    if (id <= length) return verdicts[id - 1];
    const best = verdicts[node.parent]?.best;
    if (best && isSame(best, node)) return { played: best, best };
    const scores = this.#engine.scores.get(node.parent);
    const played = scores?.find((move) => isSame(move, node));
    if (!played || !scores) return undefined;
    const above = played.grade === "best" ? [] : scores.slice(0, scores.indexOf(played));
    return { played, best: above.find(({ margin }) => margin > played.margin) ?? above[0] ?? played };
  }

  render() {
    const { tree, cursor, ply } = this.#viewer;
    const [node, verdict, played] = [tree.nodes[cursor], this.of(cursor), this.played];
    const isAttempt = this.trying !== null && cursor > 0 && tree.nodes[this.trying].parent === node.parent;
    if (!played && !isAttempt) this.trying = null;
    if (this.trying !== null) this.#engine.ask(tree.nodes[this.trying].parent);
    const count = verdict && !played ? lossOf(verdict) : 0;
    const hasBetter = Boolean(verdict) && !played && verdict?.played.grade !== "best";
    const sentences = [];
    if (played) sentences.push(t("review.find_better", { move: moveText(played) }));
    else if (verdict && ply) {
      const certainty = certaintyText(verdict.best.proven && verdict.played.proven);
      if (count > 0) sentences.push(t("review.lost", { count, certainty }));
      else if (hasBetter) sentences.push(t(verdict.best.margin > 0 ? "review.missed_win" : "review.allowed_win"));
      else sentences.push(t("review.best"));
      // Where the mark is for the result and not for the seeds, this is what explains it.
      if (!hasBetter || verdict.played.proven) sentences.push(outlookText(verdict.played, ply.board, this.#reader));
    } else if (isAttempt) sentences.push(t("study.thinking"));
    else if (cursor === 0) sentences.push(t("study.help"));
    setText(this.#move, cursor > 0 && !played ? `${node.number}. ${moveText(node)}${markOf(verdict)}` : "");
    setText(this.#words, sentences.join(" "));
    setAttributes(this.element, { "data-mark": (!played && markOf(verdict)) || null });
    this.#again.hidden = !hasBetter;
    this.#better.hidden = !hasBetter && !played;
    this.#back.hidden = cursor <= tree.length || tree.length === 0;
  }
}
