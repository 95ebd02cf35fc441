// How long each step of a move stays in view.

// The clocks wait by the same times, and pace.rs beside them says what each is.
import PACE from "../../table/src/room/pace.json" with { type: "json" };
import type { Step } from "../net/protocol.d.ts";
import { type MarkFields, markAt } from "./marks.ts";

const SPEEDS: Record<string, number> = { slow: 1.9, normal: 1, fast: 0.5, instant: 0 };
/** Each lap of a relay takes this part of the time of the one before, down to `QUICKEST_LAP`. */
const QUICKENING = 0.85;
const QUICKEST_LAP = 0.35;

export const endsRound = (step: Step): boolean => step.type === "note" && step.kind === "new_round";

/** Whether a seed only passes through a tuzdyk, on its way to a store. */
export const paysTuzdyk = (step: Step, board: MarkFields): boolean =>
  step.type === "capture" && markAt(board, step) === "tuzdyk";

/**
 * Milliseconds for each of the steps that follow a board. The sowing is hurried apart from the rest, so that a long
 * relay does not rush the capture at its end.
 */
export function beatsOf(steps: Step[], speed: string, board: MarkFields = {}): number[] {
  const isSowing = (step: Step): boolean => step.type === "lift" || step.type === "sow";
  let lap = -1;
  const totals = { sowing: 0, rest: 0 };
  const kindOf = (step: Step): "sowing" | "rest" => (isSowing(step) ? "sowing" : "rest");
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
