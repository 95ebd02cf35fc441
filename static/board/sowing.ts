// Shows one move on a board, step by step.

import type { Step } from "../net/protocol.d.ts";
import { beatsOf } from "./pace.ts";
import { applyStep, type Ply, positionOf } from "./position.ts";
import type { BoardView } from "./view.ts";

/** Shorter steps are drawn together. No eye follows them, and a slow phone needs the frames between for the hand. */
const SHORTEST_STEP_MS = 60;
/** The part of a capture's time in which its seeds lie ringed, so that the eye finds them before they go. */
const WARNING = 0.4;

interface Showing {
  speed: string;
  /** How many times quicker than the speed it should be now. */
  haste(): number;
  /** Hears of each step that is seen, with how many have been shown so far. */
  onStep(step: Step, duration: number, count: number): void;
  /** Once it is aborted, nothing more is drawn. */
  signal: AbortSignal;
}

/** The view must show the board before the move, and is left for its owner to draw the board after. */
export async function showSowing(
  view: BoardView,
  { from, board, steps }: Ply,
  { speed, haste, onStep, signal }: Showing,
): Promise<void> {
  const pause = (duration: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, duration));
  const position = positionOf(from);
  const beats = beatsOf(steps, speed, position);
  let owed = 0;
  for (const [index, step] of steps.entries()) {
    // Pits must reopen before seeds are put in them.
    if (step.type === "refill") position.open = board.open;
    applyStep(position, step);
    owed += beats[index] / haste();
    if (owed < SHORTEST_STEP_MS) {
      view.carry(step, 0);
      continue;
    }
    const warning = step.type === "capture" || step.type === "four" ? owed * WARNING : 0;
    onStep(step, owed, index + 1);
    view.point(step);
    if (warning > 0) await pause(warning);
    if (signal.aborted) return;
    view.carry(step, owed - warning);
    await pause(owed - warning);
    if (signal.aborted) return;
    view.tally(position);
    owed = 0;
  }
}
