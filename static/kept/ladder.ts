// How the reader has fared against the computer, in each game.

import type { Side, State } from "../net/protocol.d.ts";
import { find } from "./entries.ts";
import { allKept, keep } from "./keeper.ts";
import type { Counted, Setup } from "./kinds.ts";

export const TOP_STEP = 8;

export function changeSetup(game: string, change: Setup): void {
  keep("setup", game, { ...find(allKept(), "setup", game), ...change });
}

/**
 * What a game counts as. A lead when play was stopped is no win, since the computer agrees to any count. Nor does a
 * game count in which the reader had a head start.
 */
export function outcomeOf({ strength, result, set_up, head_start }: State, seats: Side[]): Counted | null {
  if (!strength || !result || seats.length !== 1) return null;
  const outcome = !result.winner ? "drawn" : result.winner === seats[0] ? "won" : "lost";
  return set_up || head_start?.side === seats[0] || (result.reason === "count" && outcome !== "lost")
    ? "uncounted"
    : outcome;
}

/**
 * A game that ends again, after a takeback, counts by its last result. One that this device never saw unfinished has
 * been counted already, on another or before an erasure.
 */
export function countResult(state: State, seats: Side[], wasSeenUnfinished: boolean): void {
  const id = `${state.watch_id.slice(0, 12)}.${state.game_number}`;
  const [before, outcome] = [find(allKept(), "counted", id), outcomeOf(state, seats)];
  if (!outcome || before === outcome || before === "earlier") return;
  keep("counted", id, outcome);
  if (!before && !wasSeenUnfinished) return;
  const climb = { beaten: 0, won: 0, drawn: 0, lost: 0, ...find(allKept(), "climb", state.game) };
  if (before && before !== "uncounted") climb[before] = Math.max(0, climb[before] - 1);
  if (outcome !== "uncounted" && outcome !== "earlier") climb[outcome] += 1;
  if (outcome === "won") climb.beaten = Math.max(climb.beaten, state.strength ?? 0);
  if (before || outcome !== "uncounted") keep("climb", state.game, climb);
}
