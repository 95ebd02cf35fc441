// The list of all that a browser keeps. Storing, the backup in cookies and the link to another device all work from
// it, so a kind that is added here needs nothing else.

import type {
  ClientMessage,
  HeadStart,
  Mode,
  NumberedList,
  OptionValue,
  ScoredMove,
  Side,
  State,
  TimeSetting,
} from "../net/protocol.d.ts";

export interface Seat {
  token: string;
  game: string;
  seats: Side[];
  /** A seat from the first release has neither until its room is opened. */
  mode?: Mode;
  watch_id?: string;
}

/** A player's or an organiser's place in a tournament. */
export interface Place {
  token: string;
  game?: string;
  name?: string | null;
  watch_id?: string;
  /** The watch id of its season's first tournament, unless it is that one. */
  season?: string;
  /** Its place in that season, from 1. */
  number?: number;
  /** Whether it was over when this browser last heard. */
  isOver?: boolean;
}

export interface Climb {
  /** The highest step that has been beaten. */
  beaten: number;
  won: number;
  drawn: number;
  lost: number;
}

/** `uncounted` is a game that says nothing of the reader's strength. `earlier` was counted by an earlier release. */
export type Counted = "won" | "drawn" | "lost" | "uncounted" | "earlier";

export interface Streak {
  /** The last day whose puzzle was solved, as `2026-12-31`. */
  day: string;
  count: number;
}

/** Where the reader left off in a room that went on without them. */
export interface Absence {
  version: number;
  /** Null if the browser no longer knows. */
  ply: number | null;
  /** The version at which they came back. They have watched what followed. */
  until?: number;
  /** The version up to which they have read what happened besides moves. */
  read?: number;
  /** Whether the board itself has shown all of it, so that a later absence starts afresh. */
  isTold?: boolean;
}

/** How much of a room this device has shown. */
export interface Visit {
  seen?: { game: number; ply: number; version?: number; isOver?: boolean };
  absence?: Absence | null;
  /** The version of the last line of chat that was read. */
  chatRead?: number;
  /** Whether the reader has yet to take in that their seat is gone. */
  wasUnseated?: boolean;
}

/** What was last chosen on the home page for a game. */
export interface Setup {
  options?: Record<string, OptionValue>;
  clock?: TimeSetting | null;
  first?: Side;
  head_start?: HeadStart | null;
  /** The computer's step. */
  strength?: number;
}

export interface KeptReview {
  /** The game's start and moves, as JSON. */
  game: string;
  /** How many moves have been judged, over all the passes. */
  done: number;
  verdicts: { played: ScoredMove; best: ScoredMove }[];
}

/** Each kind's value. The comment says what its id is. */
export interface Values {
  /** The setting's name. */
  setting: string;
  /** A game. */
  climb: Climb;
  /** `daily`. */
  streak: Streak;
  /** A game. The value has a hex digit for every four puzzles. */
  solved: string;
  /** `seen`. The value has each tip's game and name. */
  tips: string[];
  /** A tournament. */
  organiser: Place;
  /** A tournament. */
  player: Place;
  /** A room. The value is the newest added key that the reader has called their own. */
  trusted: number;
  /** A room. */
  seat: Seat;
  /**
   * A room whose log is on this device, in logs.ts. Its seat does not last, since it would lead to nothing. It is `sent`
   * once a handover may have left a copy on the server.
   */
  device: true | "sent";
  /** A room. The value is its last known state. */
  board: State;
  /** A room. The value is the reader's move, for as long as the server has not answered it. */
  unsent: Extract<ClientMessage, { type: "move" | "claim" | "swap" }>;
  /** A room's watch id, and the number of a finished game there that was played on the server. */
  moves: NumberedList;
  /** `build`. The value is the last whose engine this browser has fetched. */
  engine: string;
  /** A room or a tournament. The value is a token that the server has not accepted, but may yet. */
  unconfirmed: string;
  /** A room. */
  visit: Visit;
  /** The start of a room's watch id, and a game's number there. */
  counted: Counted;
  /** A room or a tournament. The value names the language and the address to which the server sends its alerts. */
  alerted: string;
  /** A game. */
  setup: Setup;
  /** Any that is its own. */
  review: KeptReview;
}

export type Kind = keyof Values;

export interface Rules<Value> {
  /** Whether it outlives an erasure and goes to another device. The rest is only of use here, or can be made again. */
  lasts: boolean;
  /** Whether the tab holds it where local storage will not, although it does not last. */
  isHeldInTab?: boolean;
  /** Beyond this many, the oldest go. */
  most: number;
  /** A value may come from a link or a damaged store. */
  isSound(value: Partial<Value>, id: string): unknown;
  /** What stays when two values meet. By default it is the newer. */
  merge?(ours: Value, theirs: Value, newer: Value): Value;
}

const isText = (value: unknown): boolean => typeof value === "string";
const isObject = (value: unknown): boolean => typeof value === "object";
const isCount = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 0;
const isSide = (value: unknown): boolean => value === "south" || value === "north";
const isRoomId = (id: string): boolean => /^[0-9a-f-]{32,36}$/i.test(id);
const gamesIn = ({ won, drawn, lost }: Climb): number => won + drawn + lost;
const daysBetween = (one: Streak, other: Streak): number => (Date.parse(other.day) - Date.parse(one.day)) / 86_400_000;

const PLACE: Rules<Place> = {
  lasts: true,
  most: 100,
  isSound: ({ token }, id) => isText(token) && isRoomId(id),
  // Nothing from elsewhere displaces a token that works here.
  merge: (ours) => ours,
};

/** The first in the list have first call on the cookies. */
export const KINDS: { [K in Kind]: Rules<Values[K]> } = {
  setting: { lasts: true, most: 30, isSound: isText },
  climb: {
    lasts: true,
    most: 50,
    isSound: ({ beaten, won, drawn, lost }) => [beaten, won, drawn, lost].every(isCount),
    // The two may count the same games, so adding them up would be wrong.
    merge: (ours, theirs, newer) => ({
      ...(gamesIn(ours) === gamesIn(theirs) ? newer : gamesIn(ours) > gamesIn(theirs) ? ours : theirs),
      beaten: Math.max(ours.beaten, theirs.beaten),
    }),
  },
  streak: {
    lasts: true,
    most: 1,
    isSound: ({ day, count }) => /^\d{4}-\d\d-\d\d$/.test(`${day}`) && Date.parse(`${day}`) && isCount(count),
    merge: (ours, theirs) => {
      const [earlier, later] = ours.day < theirs.day ? [ours, theirs] : [theirs, ours];
      const gap = daysBetween(earlier, later);
      return gap > later.count ? later : { day: later.day, count: Math.max(later.count, earlier.count + gap) };
    },
  },
  solved: {
    lasts: true,
    most: 50,
    isSound: (digits) => isText(digits) && /^[0-9a-f]{1,600}$/.test(digits),
    merge: (ours, theirs) => (BigInt(`0x${ours}`) | BigInt(`0x${theirs}`)).toString(16),
  },
  tips: {
    lasts: true,
    most: 1,
    isSound: (names) => Array.isArray(names) && names.every(isText),
    merge: (ours, theirs) => [...new Set([...ours, ...theirs])].sort().slice(0, 100),
  },
  organiser: PLACE,
  player: PLACE,
  trusted: { lasts: true, most: 100, isSound: isCount, merge: (ours, theirs) => Math.max(ours, theirs) },
  seat: {
    lasts: true,
    most: 1000,
    isSound: ({ token, game, seats }, id) =>
      isRoomId(id) && isText(token) && isText(game) && Array.isArray(seats) && seats[0] && seats.every(isSide),
    merge: (ours, theirs) => ({ ...ours, watch_id: ours.watch_id ?? theirs.watch_id }),
  },
  device: { lasts: false, isHeldInTab: true, most: 1000, isSound: (_, id) => isRoomId(id) },
  board: {
    lasts: false,
    most: 40,
    isSound: ({ version, game, board, legal, may }) => isCount(version) && isText(game) && board?.pits && legal && may,
  },
  unsent: { lasts: false, most: 40, isSound: ({ type, turn_id }) => isText(type) && isCount(turn_id) },
  moves: { lasts: false, most: 10, isSound: ({ game, position, moves }) => game && position && Array.isArray(moves) },
  engine: { lasts: false, most: 1, isSound: isText },
  unconfirmed: { lasts: false, isHeldInTab: true, most: 1000, isSound: isText },
  visit: { lasts: false, most: 100, isSound: isObject },
  counted: { lasts: false, most: 200, isSound: isText },
  alerted: { lasts: false, most: 200, isSound: isText },
  setup: { lasts: false, isHeldInTab: true, most: 50, isSound: isObject },
  review: {
    lasts: false,
    most: 10,
    isSound: ({ game, done, verdicts }) =>
      isText(game) && isCount(done) && Array.isArray(verdicts) && verdicts.every((one) => one?.played?.grade),
  },
};
