import type { Board, PlayedMove, Side, Step } from "../net/protocol.d.ts";
import { setMark } from "./marks.ts";

/** A pit, and so not a store. */
export interface RowPit {
  side: Side;
  pit: number;
}

/** A pit, or with `pit` null a store. */
export interface Place {
  side: Side;
  pit: number | null;
}

/** A move with its steps, and the boards before and after it. Without `move` it is the count that ended a game. */
export type Ply = PlayedMove & { from: Board };

export const SIDES: readonly Side[] = ["south", "north"];

export const opposite = (side: Side): Side => (side === "south" ? "north" : "south");

export const isSamePlace = (one: Place | null | undefined, other: Place): boolean =>
  one?.side === other.side && one.pit === other.pit;

/** Gives each of some moves in a row the board before it. */
export function pliesFrom(board: Board, moves: PlayedMove[]): Ply[] {
  return moves.map((move, at) => ({ ...move, from: moves[at - 1]?.board ?? board }));
}

/** A copy of a board that steps can be played over. */
export function positionOf(board: Board): Board {
  return {
    ...board,
    pits: { south: [...board.pits.south], north: [...board.pits.north] },
    stores: { ...board.stores },
  };
}

/** Moves the seeds that a step names. Notes, and steps newer than this page, move none. */
export function applyStep(position: Board, step: Step): void {
  const { pits, stores } = position;
  switch (step.type) {
    case "lift":
      pits[step.side][step.pit] -= step.seeds;
      break;
    case "sow":
      if (step.pit === null) stores[step.side] += 1;
      else pits[step.side][step.pit] += 1;
      break;
    case "capture":
    case "four":
    case "sweep":
      pits[step.side][step.pit] -= step.seeds;
      stores[step.type === "capture" ? step.by : step.side] += step.seeds;
      break;
    case "mark":
      setMark(position, step);
      break;
    case "swap":
      position.pits = { south: pits.north, north: pits.south };
      position.stores = { south: stores.north, north: stores.south };
      break;
    case "refill":
      stores[step.side] -= step.seeds;
      pits[step.side][step.pit] += step.seeds;
      break;
  }
}
