// What happened in a room while this device was not showing it. It is kept, across reloads, until it is dealt with.

/** @import { Happening, Side, State } from "../protocol.js" */

import { readList, store } from "../storage.js";

/**
 * @typedef {object} Absence where the reader left off
 * @property {number} version
 * @property {number | null} ply null if the browser no longer knows
 * @property {boolean} [isTold] whether the board itself has shown all of it, so that a later absence starts afresh
 * @property {number} [read] the version up to which they have read what happened besides moves
 *
 * @typedef {[room: string, game: number, ply: number, version?: number, absence?: Absence | null]} Seen
 */

const MOST_ROOMS = 50;

/** @returns {Seen[]} the last shown first */
const seenRooms = () => readList("seen").filter((seen) => Number.isInteger(seen?.[1]) && seen[2] >= 0);

export class Missed {
  /** @type {Absence | null} */
  absence;
  #id;
  /** @type {Seen | undefined} */
  #seen;
  #isFirstSight = true;

  /** @param {string} id the room's */
  constructor(id) {
    this.#id = id;
    this.#seen = seenRooms().find(([room]) => room === id);
    this.absence = this.#seen?.[4] ?? null;
  }

  /**
   * Notes the state that the reader now sees.
   * @param {State} state
   * @param {Side[]} seats
   * @param {boolean} isLive whether they saw it come about
   * @returns {boolean} whether there may be something new to tell them
   */
  see({ game_number, ply, version, mode }, seats, isLive) {
    if (document.hidden) return false;
    const [seen, isFirstSight] = [this.#seen, this.#isFirstSight];
    const [, seenGame, seenPly, seenVersion] = seen ?? [];
    const isSameBoard = seenGame === game_number && seenPly === ply;
    // A watcher who is new here has missed nothing, but a player's storage may have been erased.
    const isReturn = seen ? seenVersion === undefined && !isSameBoard : mode === "online" && seats.length > 0;
    const hasGap = !isLive && (isReturn || version > (seenVersion ?? version));
    if (hasGap && this.absence?.isTold) this.absence = null;
    if (hasGap) this.absence ??= { version: seenVersion ?? 0, ply: seenPly ?? null };
    this.#seen = [this.#id, game_number, ply, version];
    this.#isFirstSight = false;
    this.keep(this.absence);
    return this.absence !== null && version > 1 && (hasGap || isFirstSight);
  }

  /** @param {Absence | null} absence */
  keep(absence) {
    this.absence = absence;
    if (!this.#seen) return;
    this.#seen[4] = absence;
    const others = seenRooms().filter(([room]) => room !== this.#id);
    store("seen", JSON.stringify([this.#seen, ...others].slice(0, MOST_ROOMS)));
  }
}

/**
 * @param {Happening[]} recent
 * @param {Absence} absence
 * @param {Side[]} seats
 * @returns {{happenings: Happening[], from: number | null}} what the reader missed, and the first such move
 */
export function missedOf(recent, absence, seats) {
  /** @type {Happening[]} */
  let happenings = [];
  let from = absence.ply;
  for (const happening of recent.filter(({ version }) => version > absence.version)) {
    const { kind, ply } = happening;
    const isOwn = seats.length === 1 && "side" in happening && happening.side === seats[0];
    // Whoever has moved since, on another device, was back by then.
    if (isOwn && kind !== "declined") [happenings, from] = [[], ply];
    else if (isOwn || kind !== "declined") happenings.push(happening);
    from ??= happening.kind === "moves" ? ply - happening.count : ply;
    from = Math.min(from, ply);
  }
  return { happenings, from };
}
