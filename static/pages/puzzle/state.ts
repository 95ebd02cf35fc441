// A try at a puzzle. The server judges each move and answers it.

import type { Ply } from "../../board/position.ts";
import { dayAt } from "../../kept/puzzles.ts";
import type { Board, ErrorBody, Game, ListedPuzzle, Move, PuzzleAnswer, Standing } from "../../net/protocol.d.ts";
import type { Shell, ShellEvent } from "../../ui/shell.ts";

/** Where the right moves have led. A wrong one is shown, and leaves this as it is. */
export interface Progress {
  standing: "fresh" | "right" | "solved";
  board: Board;
  /** Both sides'. */
  moves: Move[];
  legal: number[];
  hint: number | null;
  turnsLeft: number | null;
}

/** A move and what follows it, as the board plays them. After a wrong move that is all of its refutation. */
interface Reply {
  isWrong: boolean;
  /** The best that can be had after the move. */
  reach: number;
  plies: Ply[];
  /** The one on show, and whether it is still being played out. */
  index: number;
  sows: boolean;
}

export interface Attempt {
  puzzle: ListedPuzzle;
  games: Game[];
  progress: Progress;
  /** The pit that the server is being asked about. */
  sent: number | null;
  reply: Reply | null;
  isHinted: boolean;
}

export type PuzzleSheet = { kind: "share" | "choice" };

export interface PuzzlePage extends Shell<PuzzleSheet> {
  /** As the address has it: a game and a number, or a date. */
  id: string;
  /** The day on which this tab first showed it. */
  openedOn: string;
  attempt: Attempt | null;
  /** Why the latest request failed, until one works. */
  fault: ErrorBody | null;
}

export type PuzzleEvent =
  | ShellEvent<PuzzleSheet>
  | { type: "loaded"; puzzle: ListedPuzzle; games: Game[]; progress: Progress | null }
  | { type: "play"; pit: number }
  | { type: "answered"; answer: PuzzleAnswer; plies: Ply[] }
  | { type: "failed"; fault: ErrorBody }
  | { type: "sown" | "rested" | "retry" | "hint" | "given_up" };

export const movesOf = (plies: Ply[]): Move[] => plies.flatMap(({ move }) => move ?? []);

/** A wrong move is called so at once, so that the reader need not sit through its refutation. */
export function standingOf({ progress, sent, reply }: Attempt): Standing | "fresh" | "busy" {
  if (reply?.isWrong) return "wrong";
  return sent !== null || reply?.sows ? "busy" : progress.standing;
}

export const mayMove = (attempt: Attempt): boolean => ["fresh", "right"].includes(standingOf(attempt));

/** A day's puzzle counts for that day even when it is finished after midnight, but not when it is begun then. */
export const countsForStreak = ({ id, now, openedOn }: PuzzlePage): boolean =>
  id === dayAt(now) || (id === openedOn && id === dayAt(now, 1));

function firstProgress(puzzle: ListedPuzzle): Progress {
  const { position: board, legal, best: hint } = puzzle;
  return { standing: "fresh", board, moves: [], legal, hint, turnsLeft: puzzle.aim === "bank" ? puzzle.turns : null };
}

function answered({ progress }: Attempt, answer: PuzzleAnswer, plies: Ply[]): Partial<Attempt> {
  const { standing, reach, legal, hint, turns_left: turnsLeft } = answer;
  const reply = { isWrong: standing === "wrong", reach, plies, index: 0, sows: true };
  if (standing === "wrong") return { sent: null, reply };
  const [{ board }, moves] = [plies[plies.length - 1], [...progress.moves, ...movesOf(plies)]];
  return { sent: null, reply, progress: { standing, board, moves, legal, hint, turnsLeft } };
}

function onward(reply: Reply): Reply {
  return reply.index + 1 < reply.plies.length
    ? { ...reply, index: reply.index + 1, sows: true }
    : { ...reply, sows: false };
}

function changes(attempt: Attempt, event: PuzzleEvent): Partial<Attempt> {
  const { reply } = attempt;
  switch (event.type) {
    case "play":
      return { sent: event.pit, reply: null, isHinted: false };
    case "answered":
      return answered(attempt, event.answer, event.plies);
    case "given_up":
      return { sent: null };
    case "sown":
      // A refutation rests after each move, so that it can be followed.
      return { reply: reply && (reply.isWrong ? { ...reply, sows: false } : onward(reply)) };
    case "rested":
      return { reply: reply && onward(reply) };
    case "retry":
      return { reply: null, progress: { ...attempt.progress, standing: "fresh" } };
    case "hint":
      return standingOf(attempt) === "busy" ? {} : { isHinted: true, reply: reply?.isWrong ? null : reply };
    default:
      return {};
  }
}

export function reducePuzzle(page: PuzzlePage, event: PuzzleEvent): PuzzlePage {
  if (event.type === "failed") return { ...page, fault: event.fault };
  if (event.type === "loaded") {
    const { puzzle, games } = event;
    const progress = event.progress ?? firstProgress(puzzle);
    return { ...page, fault: null, attempt: { puzzle, games, progress, sent: null, reply: null, isHinted: false } };
  }
  const fault = event.type === "answered" || event.type === "play" ? null : page.fault;
  return { ...page, fault, attempt: page.attempt && { ...page.attempt, ...changes(page.attempt, event) } };
}
