// The list of a room's moves, kept in step with the live game, and the past board that it leads to.

import { extended } from "../../../moves/tree.ts";
import type { State } from "../../../net/protocol.d.ts";
import type { KnownRoom, Past, Room, RoomEvent } from "./room.ts";

/** A long relay has hundreds of steps, so a page of few moves is already large. */
export const PAGE_MOVES = 20;

/**
 * Stays the same for as long as a room's moves are only added to, since a move raises both figures by one.
 * It shows a takeback even if play has gone on from it unseen.
 */
export const lineOf = ({ game_number, turn_id, ply }: State): string => `${game_number}:${turn_id - ply}`;

/** Whether a game can be drawn yet. */
export const hasLooks = ({ looks }: Room, game: string): boolean => looks === "all" || looks === game;

/** The game whose moves the list shows. */
export function listedGame({ shown, earlierGame }: KnownRoom): { game: number; line: string } {
  return earlierGame ? { game: earlierGame, line: `${earlierGame}` } : { game: shown.game_number, line: lineOf(shown) };
}

export function isListBehind(room: KnownRoom): boolean {
  const { list, shown, earlierGame } = room;
  return list?.line !== listedGame(room).line || (!earlierGame && list.tree.length < shown.ply);
}

/** The past board that the cursor names, if its page of moves has come. */
export function atCursor(room: KnownRoom): NonNullable<Past["replay"]>["onShow"] {
  const { replay, page, list, earlierGame, shown } = room;
  const { line } = listedGame(room);
  // An earlier game may be of another kind.
  const game = earlierGame ? list?.line === line && list.tree.start.game : shown.game;
  if (!replay || page?.line !== line || !game || !hasLooks(room, game)) return null;
  const [node, ply] = [replay.cursor, page.plies[replay.cursor - page.from - 1]];
  if (ply) return { node, game, board: ply.board, ply };
  return node === 0 && page.from === 0 ? { node, game, board: page.start, ply: null } : null;
}

function changes({ replay, shown }: KnownRoom, event: RoomEvent): Partial<Past> {
  const start = { left: shown, onShow: null, ...replay, sows: false, isCatchingUp: false };
  switch (event.type) {
    case "listed":
      return { list: event.list, hasPastFailed: false };
    case "paged":
      return { page: event.page, hasPastFailed: false };
    case "past_failed":
      return { hasPastFailed: true };
    case "recent":
      return { recent: event.recent };
    case "choose_game":
      if (event.game >= shown.game_number) return { earlierGame: null, replay: null };
      // At its last move, once the list says which that is.
      return { earlierGame: event.game, replay: { ...start, cursor: Infinity } };
    case "look_at":
      return {
        replay: { ...start, cursor: event.cursor, sows: event.sows, isCatchingUp: event.isCatchingUp ?? false },
      };
    case "past_sown":
      return { replay: replay && { ...replay, sows: false } };
    case "back_to_live":
      return { replay: null, earlierGame: null };
    default:
      return {};
  }
}

function followGame({ shown, replay, earlierGame, seats, list, plies }: KnownRoom, before: State): Partial<Past> {
  if (shown.game_number > before.game_number && replay) {
    // A rematch calls a player to the new game, and leaves a watcher in the one that they were looking at.
    return seats.length > 0 ? { replay: null, earlierGame: null } : { earlierGame: earlierGame ?? before.game_number };
  }
  // A freed seat takes the earlier games with it.
  if (shown.status === "waiting") return { replay: null, earlierGame: null, list: null, page: null };
  const last = plies[plies.length - 1];
  if (!last?.move || list?.line !== lineOf(shown) || list.tree.length !== shown.ply - 1) return {};
  return {
    list: { ...list, tree: extended(list.tree, [{ ...last.move, written: last.written, round: last.from.round }]) },
  };
}

/** `before` is the state that was on the board before the event. */
export function reducePast(known: KnownRoom, event: RoomEvent, before: State | null): Room {
  let room = { ...known, ...changes(known, event) };
  if (before && before !== room.shown) room = { ...room, ...followGame(room, before) };
  if (!room.replay) return room;
  const cursor =
    room.list && !isListBehind(room) ? Math.min(room.replay.cursor, room.list.tree.length) : room.replay.cursor;
  const replay = { ...room.replay, cursor };
  return { ...room, replay: { ...replay, onShow: atCursor({ ...room, replay }) ?? replay.onShow } };
}
