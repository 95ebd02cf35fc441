/** @import { Boards } from "../moves/boards.js" */
/** @import { Tree } from "../moves/tree.js" */
/** @import { Review as Page, ScoredMove, Side } from "../protocol.js" */

import { errorCode, request } from "../api.js";
import { written } from "../moves/boards.js";
import { lineFrom } from "../moves/tree.js";
import { retryDelay } from "../retry.js";
import { readList, store } from "../storage.js";

/** @typedef {{played: ScoredMove, best: ScoredMove}} Verdict */

/** The thought that all the moves share: first a glance, so that there is soon something to see, and then in full. */
const PASSES_MS = [700, 15_000];
/** As many as the server judges at once. */
const PAGE_MOVES = 200;
/** The browser's storage is for seats first. */
const MOST_KEPT_CHARACTERS = 400_000;
/** Faults that pass by themselves. */
const PASSING = ["rate_limited", "busy", "stopping", "unreachable"];

/** @param {Verdict} verdict */
export const lossOf = ({ played, best }) => best.margin - played.margin;

const MARKS = { best: "", good: "", mistake: "?", blunder: "??" };

/** @param {Verdict} [verdict] */
export const markOf = (verdict) => (verdict ? MARKS[verdict.played.grade] : "");

/** Judges a game's own moves a page at a time, and keeps the verdicts in the browser. Nothing here draws. */
export class Review {
  /** @type {Verdict[]} the first move's is at 0 */
  verdicts = [];
  /** How many moves have been judged, over all the passes. */
  done = 0;
  /** @type {unknown} */
  failure = null;
  #tree;
  #boards;
  #key;

  /**
   * @param {Tree} tree
   * @param {Boards} boards
   */
  constructor(tree, boards) {
    const moves = written(tree, lineFrom(tree, 0, tree.length));
    this.#tree = tree;
    this.#boards = boards;
    this.#key = JSON.stringify([tree.start, moves]);
    this.total = moves.length;
    const [, done, verdicts] = readList("reviews").find((kept) => kept?.[0] === this.#key) ?? [];
    // A review that was kept without grades is worked out again.
    if (done && verdicts[0]?.played.grade) [this.done, this.verdicts] = [done, verdicts];
  }

  get progress() {
    return this.total === 0 ? 1 : this.done / (this.total * PASSES_MS.length);
  }

  /**
   * The node of the worst move, by its mark and then by what it lost, and of the reader's own if they made a mistake.
   * @param {Side[]} seats
   */
  worst(seats) {
    const all = this.verdicts
      .map((verdict, index) => ({ verdict, id: index + 1 }))
      .filter(({ verdict }) => verdict.played.grade !== "best");
    const own = all.filter(({ verdict }) => markOf(verdict) && seats.includes(verdict.played.side));
    /** @type {(one: Verdict, other: Verdict) => number} */
    const worseFirst = (one, other) => markOf(other).length - markOf(one).length || lossOf(other) - lossOf(one);
    return (own.length > 0 ? own : all).sort((one, other) => worseFirst(one.verdict, other.verdict))[0]?.id;
  }

  /** @param {() => boolean} onPage says whether the review is still wanted */
  async run(onPage) {
    for (let failures = 0; this.progress < 1; ) {
      this.failure = await this.#judgePage().catch((error) => error);
      if (!onPage() || (this.failure && !PASSING.includes(errorCode(this.failure)))) return;
      if (this.failure) await new Promise((resolve) => setTimeout(resolve, retryDelay(failures++)));
    }
  }

  async #judgePage() {
    const [first, pass] = [this.done % this.total, Math.floor(this.done / this.total)];
    const ids = lineFrom(this.#tree, first, Math.min(PAGE_MOVES, this.total - first));
    const line = await this.#boards.requestFor(first, ids);
    const from = line.moves.length - ids.length;
    /** @type {Page} */
    const { plies } = await request("review", { ...line, from, move_ms: Math.round(PASSES_MS[pass] / this.total) });
    this.verdicts.splice(first, plies.length, ...plies.map(({ played, best }) => ({ played, best })));
    this.done += plies.length;

    let room = MOST_KEPT_CHARACTERS;
    const all = [
      [this.#key, this.done, this.verdicts],
      ...readList("reviews").filter((kept) => kept?.[0] !== this.#key),
    ];
    const kept = all
      .map((one) => JSON.stringify(one))
      .filter(({ length }) => {
        room -= length;
        return room > 0;
      });
    if (kept.length > 0) store("reviews", `[${kept}]`);
  }
}
