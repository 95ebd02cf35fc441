// The room's state, and all the events that change it.

import type { Ply, RowPit } from "../../../board/position.ts";
import type { Tree } from "../../../moves/tree.ts";
import type { Trial } from "../../../net/connection.ts";
import type {
  ChatLine,
  ClientMessage,
  Clock,
  Game,
  Happening,
  HeadStart,
  OptionValue,
  Presence,
  ScoredMove,
  ServerMessage,
  Side,
  State,
  TimeSetting,
} from "../../../net/protocol.d.ts";
import type { Shell, ShellEvent } from "../../../ui/shell.ts";

/** A move, without its `turn_id`. */
export type Act = { type: "move" | "claim"; pit: number } | { type: "swap" };

/** What the menu asks about before it does it. */
export type GraveAction = "count" | "resign" | "free" | "delete";

/** The terms of a rematch, while they are being chosen. `after` names the finished game. */
export interface RematchSheet {
  kind: "rematch";
  after: string;
  setup: {
    game: string;
    options: Record<string, OptionValue>;
    clock: TimeSetting | null;
    head_start: HeadStart | null;
    first?: Side;
  };
}

export type RoomSheet =
  | RematchSheet
  | {
      kind:
        | "menu"
        | "rules"
        | "rename"
        | "game-link"
        | "watch"
        | "scan"
        | "lost-seat"
        | "tell"
        | "share-result"
        | "picture";
    }
  /** `game` tells the game that it was asked about from the next, and from its own end. */
  | { kind: "confirm"; action: GraveAction; game: string };

/** What the server has said, and what it has yet to answer. */
export interface Heard {
  /** The one in the page's address. */
  id: string;
  /** The newest, which the board may not show yet. */
  state: State | null;
  /** The newest, which may have come without a state, and when it came. */
  clock: Clock | null;
  heardAt: number;
  chat: ChatLine[];
  presence: Presence;
  link: "connecting" | "live" | "lost" | "gone";
  /** Whether `state` is only the last that this browser knew. */
  isRemembered: boolean;
  /** Whether the reader saw the room go. */
  isDeleted: boolean;
  seats: Side[];
  /** Which of its seat's tokens this browser holds. */
  key: number | null;
  /** A player in a tournament is told its id. */
  tournamentId: string | null;
  /** A token from the address that the server has yet to judge. */
  givenToken: string | null;
  /** That of this tab's request for a seat, or empty. */
  seatCode: string;
  /** How far Play has got. A seat that is granted still has to come in a welcome. */
  sitting: "asked" | "granted" | null;
  pending: (Act & { turn_id: number }) | null;
  /** Whether an earlier visit left that move unanswered. It was made on a live board, and may have been stored. */
  isPendingResumed: boolean;
  /** The last command. */
  sent: { command: ClientMessage; time: number; isAnswered: boolean } | null;
  /** Names that the server has not confirmed. */
  newNames: Partial<Record<Side, string>>;
  /** The newest of the added devices that the reader has asked to remove. */
  removedKey: number;
  news: "declined" | "lapsed" | "withdrawn" | "overtaken" | "refused" | "link_unused" | "link_refused" | null;
  /** The code of the last thing that went wrong. */
  problem: string | null;
}

/** The live board, and the words that go with it. */
export interface Table {
  /** The state on the board. It trails `state` while seeds are falling. */
  shown: State | null;
  /** The states that the board has yet to reach. The first one's move is being sown. */
  queue: { state: State; ply: Ply | null; isLive: boolean }[];
  /** What each of the reader's moves would do, by the rules on this device. */
  outcomes: { turnId: number; plies: Ply[] } | null;
  /** The reader's move, from their tap until it has been both sown and stored. The queue waits for it. */
  early: { act: NonNullable<Heard["pending"]>; ply: Ply; isSown: boolean } | null;
  /** How many of that move's steps have been shown. */
  stepCount: number;
  /** Whether the reader saw `shown` come about. */
  sawItHappen: boolean;
  /** The last few moves before `shown`, as far as they are known. */
  plies: Ply[];
  /** Whether the next pit that is chosen is claimed, not sown, and the pit of a wrong claim. */
  claim: { wrong: RowPit | null } | null;
  /** With neither a move nor a problem, it awaits its answer. */
  hint: { turnId: number; move?: ScoredMove; problem?: string } | null;
  /** The tips that there are, each with its game as in `kalah.capture`, and the one on show. */
  tipNames: string[];
  tip: string | null;
}

/** The list of moves, and the past board that it leads to. */
export interface Past {
  /** An earlier game that the reader has chosen. */
  earlierGame: number | null;
  /** `line` is what `lineOf` gave when it was asked for. */
  list: { line: string; game: number; tree: Tree; headStart?: HeadStart | null } | null;
  page: { line: string; from: number; start: Ply["from"]; plies: Ply[] } | null;
  hasPastFailed: boolean;
  /** A past board has taken the live one's place. */
  replay: {
    cursor: number;
    /** The state on the live board when the reader left it. */
    left: State;
    /** The last that could be shown. It is not yet the cursor's while a page of moves is fetched. */
    onShow: { node: number; game: string; board: Ply["board"]; ply: Ply | null } | null;
    sows: boolean;
    /** Whether it plays on by itself to the live board. */
    isCatchingUp: boolean;
  } | null;
  /** What has happened lately, up to a version, if the reader was away for some of it. */
  recent: { version: number; happenings: Happening[] } | null;
}

/** What the reader has opened or put away, besides sheets. */
export interface Looks {
  panel: "moves" | "chat" | null;
  /** The names of cards and prompts. */
  putAway: string[];
  /** A new line of chat, on show for a moment. */
  glimpse: ChatLine | null;
  /** Whether the players' link has been uncovered on a full screen. */
  isLinkRevealed: boolean;
  /** Whether the game ended while this page was open. */
  sawEnd: boolean;
  /** The game whose style sheet and texts the page has, or `all`. */
  looks: string;
  /** Those that a rematch can be of, once they are wanted. */
  games: Game[] | null;
}

export interface Room extends Shell<RoomSheet>, Heard, Table, Past, Looks {}

/** A room of which the server has told. */
export type KnownRoom = Room & { state: State; shown: State };

export const isKnown = (room: Room): room is KnownRoom => room.shown !== null;

export type RoomEvent =
  | ShellEvent<RoomSheet>
  | (ServerMessage & { trial?: Trial })
  | { type: "lost" }
  | { type: "fault"; code: string }
  | { type: "problem"; code: string | null }
  | { type: "token_given"; token: string }
  | { type: "sit" }
  | { type: "sat"; problem: string | null }
  | { type: "ask_for_seat"; side: Side }
  | { type: "asked"; code: string }
  | { type: "stop_asking" }
  | { type: "remove_devices"; newest: number }
  | { type: "act"; act: Act }
  | { type: "command"; command: ClientMessage }
  | { type: "rename"; names: Heard["newNames"] }
  | { type: "news_read" }
  | { type: "outcomes"; outcomes: NonNullable<Table["outcomes"]> }
  | { type: "step"; count: number }
  | { type: "sown"; wasSkipped: boolean }
  | { type: "recalled"; turnId: number; plies: Ply[] }
  | { type: "sow_again" }
  | { type: "claim"; claim: Table["claim"] }
  | { type: "hint"; hint: NonNullable<Table["hint"]> }
  | { type: "tip_read" }
  | { type: "listed"; list: NonNullable<Past["list"]> }
  | { type: "paged"; page: NonNullable<Past["page"]> }
  | { type: "past_failed" }
  | { type: "recent"; recent: NonNullable<Past["recent"]> }
  | { type: "choose_game"; game: number }
  | { type: "look_at"; cursor: number; sows: boolean; isCatchingUp?: boolean }
  | { type: "past_sown" }
  | { type: "back_to_live" }
  | { type: "panel"; panel: Looks["panel"] }
  | { type: "put_away" | "bring_back"; name: string }
  | { type: "glimpsed" | "recap_read" }
  | { type: "looks"; tipNames: string[] }
  | { type: "games"; games: Game[] }
  | { type: "reveal_link" };
