// Works out each of the reader's moves as soon as it is their turn, so that a tap has nothing to wait for.

import { asRequested, pathTo } from "../../../moves/tree.ts";
import { startEngine } from "../../../net/engine.ts";
import type { PlayedMove } from "../../../net/protocol.d.ts";
import { persist } from "../../../net/retry.ts";
import { lineOf } from "../state/past.ts";
import type { KnownRoom } from "../state/room.ts";
import type { RoomStore } from "./link.ts";
import { whenKnown } from "./past.ts";

/** Whether the list, and the moves that have yet to be shown, are the whole game. */
function hasEveryMove({ list, queue, state }: KnownRoom): boolean {
  return list?.line === lineOf(state) && list.tree.length + queue.filter(({ ply }) => ply?.move).length === state.ply;
}

/**
 * A board does not show all of a position: a four may be there to claim, or a repetition may be about to end the game.
 * But it gives the right sowing, so it will do until the moves have been fetched.
 */
function positionIn(room: KnownRoom): object {
  const { list, queue, state } = room;
  if (!list || !hasEveryMove(room)) return { game: state.game, options: state.options, position: state.board };
  const { tree } = list;
  const unshown = queue.flatMap(({ ply }) => ply?.move ?? []);
  return { ...tree.start, moves: [...asRequested(tree, pathTo(tree, tree.length)), ...unshown] };
}

export function followOutcomes(store: RoomStore): void {
  store.watch(
    whenKnown((room) => {
      const { board, status, turn_id: turnId } = room.state;
      const isReaders = status === "playing" && room.seats.some((side) => side === board.turn);
      return isReaders && { turnId, isExact: hasEveryMove(room) };
    }),
    async ({ turnId }, signal) => {
      const room = store.state as KnownRoom;
      const moves = await (await persist(startEngine, { signal })).call<PlayedMove[]>("outcomes", positionIn(room));
      const plies = moves.map((move) => ({ ...move, from: room.state.board }));
      if (!signal.aborted) store.dispatch({ type: "outcomes", outcomes: { turnId, plies } });
    },
  );
}
