// Fetches whatever of the room's past the state has a use for.

import { pliesFrom } from "../../../board/position.ts";
import { makeTree } from "../../../moves/tree.ts";
import { pause, persist } from "../../../net/retry.ts";
import type { RoomLink } from "../../../net/room.ts";
import { showsPanel } from "../state/looks.ts";
import { missedOf, visitOf } from "../state/missed.ts";
import { atCursor, isListBehind, listedGame, PAGE_MOVES } from "../state/past.ts";
import { isKnown, type KnownRoom, type Room } from "../state/room.ts";
import { pliesToRecall } from "../state/table.ts";
import type { RoomStore } from "./link.ts";

/** Time to take in one missed move before the next plays. */
const REST_MS = 1100;

/** A selector for once the server has told of the room, and while it is there. */
export function whenKnown<Wanted>(select: (room: KnownRoom) => Wanted): (room: Room) => Wanted | false {
  return (room) => isKnown(room) && room.link !== "gone" && select(room);
}

/** A player's moves are worked out from all of those before. */
const isPlaying = ({ seats, shown }: KnownRoom): boolean => seats.length > 0 && shown.status === "playing";

export function followPast(store: RoomStore, link: RoomLink): void {
  const { dispatch } = store;
  const onFailure = (): void => dispatch({ type: "past_failed" });

  // The true board is already on show, so until these come only the telling is missing.
  store.watch(
    whenKnown(({ shown, plies, queue }) => {
      const wanted = pliesToRecall(shown);
      return (
        queue.length === 0 &&
        plies.length < wanted.count && { ...wanted, game: shown.game_number, turnId: shown.turn_id }
      );
    }),
    async ({ game, from, count, turnId }, signal) => {
      const { board, plies } = await persist(() => link.history(game, from, count), { signal });
      dispatch({ type: "recalled", turnId, plies: pliesFrom(board, plies) });
    },
  );
  store.watch(
    whenKnown((room) => visitOf(room).absence && room.shown.version),
    async (version, signal) => {
      const { happenings } = await persist(link.recent, { signal });
      dispatch({ type: "recent", recent: { version, happenings } });
    },
  );
  let sownAgain = -1;
  store.watch(
    whenKnown(
      (room) =>
        room.isVisible && room.plies.length > 0 && missedOf(room)?.moveCount === 1 && { turnId: room.shown.turn_id },
    ),
    ({ turnId }) => {
      if (turnId !== sownAgain && !store.state.sawItHappen) dispatch({ type: "sow_again" });
      sownAgain = turnId;
    },
  );

  store.watch(
    whenKnown(
      (room) =>
        (showsPanel(room, "moves") || room.replay || isPlaying(room)) &&
        isListBehind(room) && { ...listedGame(room), ply: room.shown.ply },
    ),
    async ({ game, line }, signal) => {
      const moves = await persist(() => link.moves(game), { signal, onFailure });
      dispatch({
        type: "listed",
        list: { game, line, headStart: moves.head_start, tree: makeTree({ ...moves, result: null }) },
      });
    },
  );
  store.watch(
    whenKnown((room) => {
      const cursor = room.replay?.cursor ?? 0;
      const from = Math.floor(Math.max(0, cursor - 1) / PAGE_MOVES) * PAGE_MOVES;
      return room.replay && !isListBehind(room) && !atCursor(room) && { ...listedGame(room), from, cursor };
    }),
    async ({ game, line, from }, signal) => {
      const { board, plies } = await persist(() => link.history(game, from, PAGE_MOVES), { signal, onFailure });
      dispatch({ type: "paged", page: { line, from, start: board, plies: pliesFrom(board, plies) } });
    },
  );
  store.watch(
    ({ replay }) => replay?.isCatchingUp && !replay.sows && replay.onShow?.node === replay.cursor && replay.cursor + 1,
    async (cursor, signal) => {
      await pause(REST_MS);
      if (signal.aborted) return;
      const isDone = cursor > (store.state.list?.tree.length ?? 0);
      dispatch(isDone ? { type: "back_to_live" } : { type: "look_at", cursor, sows: true, isCatchingUp: true });
    },
  );
}
