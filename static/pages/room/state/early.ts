// The reader's own move, which is sown from the rules on this device before the room has answered.

import type { State } from "../../../net/protocol.d.ts";
import type { Act, Room, RoomEvent, Table } from "./room.ts";

function isSameMove(act: Act, move: State["last_move"] | undefined): boolean {
  return move?.kind === (act.type === "move" ? "sow" : act.type) && (act.type === "swap" || move.pit === act.pit);
}

/** Whether it is the state that this move, and nothing else, has led to. */
export const followsFrom = (state: State, act: Act & { turn_id: number }): boolean =>
  state.turn_id === act.turn_id + 1 && state.board_change === "move" && isSameMove(act, state.last_move);

/** It is null once the move is known not to have been played, and the board then goes back. */
export function earlyAfter(room: Room, event: RoomEvent): Table["early"] {
  const { early, pending, outcomes, queue, shown, replay } = room;
  if (!early) {
    const isKnown = pending && queue.length === 0 && outcomes?.turnId === pending.turn_id;
    const outcome = isKnown && outcomes.moves.find(({ move }) => isSameMove(pending, move));
    return outcome && shown ? { act: pending, ply: { ...outcome, from: shown.board }, isSown: false } : null;
  }
  const answer = queue.find(({ state }) => state.turn_id !== early.act.turn_id);
  if (answer ? !followsFrom(answer.state, early.act) : !pending) return null;
  return !early.isSown && (event.type === "sown" || replay) ? { ...early, isSown: true } : early;
}
