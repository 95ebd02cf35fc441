// What happened in a room while this device was not showing it. It is kept, across reloads, until it is dealt with.

import { find } from "../../../kept/entries.ts";
import type { Visit } from "../../../kept/kinds.ts";
import type { Happening } from "../../../net/protocol.d.ts";
import { isOwn } from "../../../words/voice.ts";
import type { KnownRoom, Room } from "./room.ts";

/** As many as fit over the board of a phone on its side. */
const MOST_LINES = 5;

export const visitOf = ({ kept, id }: Room): Visit => find(kept, "visit", id) ?? {};

export interface Missed {
  /** The number of moves before the first that was missed. */
  from: number;
  moveCount: number;
  /** What to tell that the board alone cannot. Moves by themselves need no telling. */
  recap: Happening[];
}

/** It is undefined while that is not known, and null if the reader missed nothing. */
export function missedOf(room: KnownRoom): Missed | null | undefined {
  const [{ absence }, { recent, shown }] = [visitOf(room), room];
  if (!absence) return null;
  if (!recent) return undefined;
  let happenings: Happening[] = [];
  let from = absence.ply;
  for (const happening of recent.happenings.filter(({ version }) => version > absence.version)) {
    const { kind, ply } = happening;
    const isReaders = "side" in happening && isOwn(happening.side, room);
    // Whoever has moved since, on another device, was back by then.
    if (isReaders && kind !== "declined") [happenings, from] = [[], ply];
    else if (isReaders || kind !== "declined") happenings.push(happening);
    from ??= happening.kind === "moves" ? ply - happening.count : ply;
    from = Math.min(from, ply);
  }
  if (happenings.length === 0 || from === null) return recent.version >= shown.version ? null : undefined;
  const unread = happenings.filter(
    ({ version }) => version > (absence.read ?? 0) && version <= (absence.until ?? version),
  );
  const weighty = unread.filter(({ kind }) => ["round", "declined", "takeback", "rematch"].includes(kind));
  const recap = weighty.length > 0 && unread.length <= MOST_LINES ? unread : weighty.slice(-MOST_LINES);
  return { from, moveCount: shown.ply - from, recap };
}

/** The visit once the reader has seen what is now on the board. `before` is the room before that came. */
export function visitAfterSeeing(room: KnownRoom, before: Room): Visit {
  const { game_number: game, ply, version, mode, board_change, turn_id } = room.shown;
  const visit = visitOf(room);
  const { seen } = visit;
  // Another tab is ahead.
  if (version < (seen?.version ?? 0) && before.shown) return visit;
  const isLive = room.sawItHappen && before.isVisible;
  // A watcher who is new here has missed nothing, but a player's storage may have been erased.
  const isReturn = seen
    ? seen.version === undefined && (seen.game !== game || seen.ply !== ply)
    : mode === "online" && room.seats.length > 0;
  const hasGap = !isLive && version > 1 && (isReturn || version > (seen?.version ?? version));
  let absence = hasGap && visit.absence?.isTold ? null : (visit.absence ?? null);
  if (hasGap) absence = { version: seen?.version ?? 0, ply: seen?.ply ?? null, ...absence, until: version };
  if (isLive && before.shown && turn_id !== before.shown.turn_id) {
    // One missed move has played by itself, and those of a game that was taken back or replaced cannot be.
    if (absence?.isTold || board_change !== "move" || room.seats.length === 0) absence = null;
  }
  return { ...visit, seen: { game, ply, version, isOver: room.shown.status === "finished" }, absence };
}
