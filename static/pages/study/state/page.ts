// The analysis board's one state, and the events that change it.

import type { Place, Ply } from "../../../board/position.ts";
import type { KeptReview } from "../../../kept/kinds.ts";
import type { LinkFault, Study } from "../../../moves/link.ts";
import type { Play, Start } from "../../../moves/tree.ts";
import type {
  Board,
  ErrorBody,
  Game,
  Move,
  NewRoom,
  ScoredMove,
  Side,
  TimeSetting,
  Warning,
} from "../../../net/protocol.d.ts";
import type { Shell, ShellEvent } from "../../../ui/shell.ts";
import type { Store } from "../../../ui/store.ts";
import type { Reader } from "../../../words/voice.ts";

/** What the server has said of a node: its board, what may be done there, and the move that led to it. */
export interface Scene {
  id: number;
  board: Board;
  actions: Move[];
  ply: Ply | null;
}

export type Verdict = KeptReview["verdicts"][number];

/** A game or a position, in which any move can be tried. */
export interface Analysis extends Study {
  kind: "analysis";
  /** For a room's game, who played it. */
  players?: Pick<Reader, "seats" | "computer">;
  cursor: number;
  /** Whether the move at the cursor is still to be played out on the board. */
  sows: boolean;
  /** The cursor's scene, or the one before until that has come. */
  shown: Scene | null;
  scenes: ReadonlyMap<number, Scene>;
  /** What each move from a node is worth, the best first. */
  scores: ReadonlyMap<number, ScoredMove[]>;
  review: KeptReview;
  /** Whether the cursor follows the review to the worst move, as it does until the reader does anything. */
  seeksWorst: boolean;
  /** The mistake that the reader is trying to better. */
  trying: number | null;
  isEngineOn: boolean;
  /** How many more moves of the best line are to be played out. */
  bestLeft: number;
  /** The side that the reader has turned towards them. */
  near: Side | null;
  /** Whether a line of the link broke the rules, and was cut short. */
  wasCut: boolean;
  /** What a new room would begin with, once **Play from here** has asked. */
  opening: NewRoom | null;
}

/** A position that is being set by hand. */
export interface Editor {
  kind: "editor";
  game: Game;
  options: Start["options"];
  /** A marked pit keeps its seeds here, so that it has them again when the mark moves on. */
  draft: Board;
  chosen: Place;
  /** The digits that were last typed on the board, and when. */
  typed: { digits: string; time: number } | null;
  /** What the server is being asked for. With `ifStartOf`, only a board that was those options' start is replaced. */
  errand: { kind: "restart"; ifStartOf?: Start["options"] } | { kind: "finish" } | null;
  /** Why the position cannot be played. */
  flaw: ErrorBody | null;
}

export type Screen =
  | Analysis
  | Editor
  | { kind: "opening"; fragment: string }
  | { kind: "refused"; fragment: string; why: LinkFault | ErrorBody }
  /** A game that two people are still playing. */
  | { kind: "live"; fragment: string; watchId: string };

export type StudySheet =
  | { kind: "menu" | "link" }
  | { kind: "play"; side?: Side; clock?: TimeSetting | null }
  | { kind: "record"; fault?: ErrorBody };

export interface StudyPage extends Shell<StudySheet> {
  games: Game[] | null;
  screen: Screen;
  /** Why the latest request failed, until one works. */
  fault: ErrorBody | null;
  /** What was doubted in the record that was last opened, and the link to its game. */
  doubts: { link: string; warnings: Warning[] } | null;
}

export type AnalysisEvent =
  | { type: "go"; id: number; sows?: boolean }
  | { type: "play"; parent: number; move: Play }
  | { type: "sown" | "try_again" | "switch_engine" | "switch_best_line" | "turn" | "delete_line" }
  | { type: "played"; scenes: Scene[] }
  | { type: "illegal"; id: number }
  | { type: "scored"; id: number; scores: ScoredMove[] }
  | { type: "judged"; verdicts: Verdict[] }
  | { type: "prepared"; opening: NewRoom };

export type EditorEvent =
  { type: "edit"; change: Partial<Editor> } | { type: "seeds"; seeds: number } | { type: "digit"; digit: string };

export type StudyEvent =
  | ShellEvent<StudySheet>
  | AnalysisEvent
  | EditorEvent
  | { type: "address"; fragment: string }
  | { type: "opened"; games: Game[]; screen: Screen }
  | { type: "record"; file: Blob }
  | { type: "doubted"; doubts: StudyPage["doubts"] }
  | { type: "fault"; fault: ErrorBody | null };

export type StudyStore = Store<StudyPage, StudyEvent>;
