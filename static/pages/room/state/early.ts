// The reader's own move, which is sown from the rules on this device before the room has answered.

import type { Ply } from "../../../board/position.ts";
import type { State } from "../../../net/protocol.d.ts";
import type { Act, Room, RoomEvent, Table } from "./room.ts";

function isSameMove(act: Act, move: State["last_move"] | undefined): boolean {
  return move?.kind === (act.type === "move" ? "sow" : act.type) && (act.type === "swap" || move.pit === act.pit);
}

/** Whether it is the state that this move, and nothing else, has led to. */
export const followsFrom = (state: State, act: Act & { turn_id: number }): boolean =>
  state.turn_id === act.turn_id + 1 && state.board_change === "move" && isSameMove(act, state.last_move);

/** What a move of the reader's would do now, if that has been worked out. */
export function outcomeOf({ outcomes, state }: Room, act: Act): Ply | undefined {
  return outcomes?.turnId === state?.turn_id ? outcomes?.plies.find(({ move }) => isSameMove(act, move)) : undefined;
}

/** It is null once the move is known not to have been played, and the board then goes back. */
export function earlyAfter(room: Room, event: RoomEvent): Table["early"] {
  const { early, pending, queue, replay } = room;
  if (!early) {
    const ply = pending && queue.length === 0 && outcomeOf(room, pending);
    return ply ? { act: pending, ply, isSown: false } : null;
  }
  const answer = queue.find(({ state }) => state.turn_id !== early.act.turn_id);
  if (answer ? !followsFrom(answer.state, early.act) : !pending) return null;
  return !early.isSown && (event.type === "sown" || replay) ? { ...early, isSown: true } : early;
}
