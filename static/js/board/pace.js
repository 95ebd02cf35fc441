// How long each step of a move stays in view.

/** @import { Step } from "../protocol.js" */
/** @import { Marks } from "./marks.js" */

// The clocks wait by the same times, and pace.rs beside them says what each is.
import PACE from "../../../table/src/room/pace.json" with { type: "json" };
import { markAt } from "./marks.js";

/** @type {Record<string, number>} */
const SPEEDS = { slow: 1.9, normal: 1, fast: 0.5, instant: 0 };
/** Each lap of a relay takes this part of the time of the one before, down to `QUICKEST_LAP`. */
const QUICKENING = 0.85;
const QUICKEST_LAP = 0.35;

/** @param {Step} step */
export const endsRound = (step) => step.type === "note" && step.kind === "new_round";

/** @type {(step: Step, board: Marks) => boolean} whether a seed only passes through a tuzdyk, on its way to a store */
export const paysTuzdyk = (step, board) => step.type === "capture" && markAt(board, step) === "tuzdyk";

/**
 * The sowing is hurried apart from the rest, so that a long relay does not rush the capture at its end.
 * @param {Step[]} steps
 * @param {string} speed the reader's setting
 * @param {Marks} [board] the one before them
 * @returns {number[]} milliseconds for each step
 */
export function beatsOf(steps, speed, board = {}) {
  const isSowing = (/** @type {Step} */ step) => step.type === "lift" || step.type === "sow";
  let lap = -1;
  const totals = { sowing: 0, rest: 0 };
  const kindOf = (/** @type {Step} */ step) => (isSowing(step) ? "sowing" : "rest");
  const beats = steps.map((step) => {
    if (step.type === "lift") lap += 1;
    const beat =
      (paysTuzdyk(step, board) ? PACE.beats.lift : (PACE.beats[step.type] ?? 0)) *
      (isSowing(step) ? Math.max(QUICKEST_LAP, QUICKENING ** lap) : 1);
    totals[kindOf(step)] += beat;
    return beat;
  });
  return steps.map((step, index) => {
    if (endsRound(step)) return PACE.round_break * Math.sqrt(SPEEDS[speed]);
    return beats[index] * Math.min(1, PACE.longest / totals[kindOf(step)]) * SPEEDS[speed];
  });
}
