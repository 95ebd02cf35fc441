/** @import { Board, Side, Step } from "../protocol.js" */

import { setMark } from "./marks.js";

/**
 * A board in the middle of a move: some seeds may be in the hand.
 * @typedef {Board & {hand: number}} Position
 */

/** @typedef {{side: Side, pit: number}} RowPit a pit, and so not a store */

/** @type {readonly Side[]} */
export const SIDES = ["south", "north"];

/**
 * @param {Side} side
 * @returns {Side}
 */
export function opposite(side) {
  return side === "south" ? "north" : "south";
}

/**
 * A copy of a board that steps can be played over.
 * @param {Board} board
 * @returns {Position}
 */
export function positionOf(board) {
  const pits = { south: [...board.pits.south], north: [...board.pits.north] };
  return { ...board, pits, stores: { ...board.stores }, hand: 0 };
}

/**
 * Moves the seeds that a step names. Notes, and steps newer than this page, move none.
 * @param {Position} position
 * @param {Step} step
 */
export function applyStep(position, step) {
  const { pits, stores } = position;
  switch (step.type) {
    case "lift":
      pits[step.side][step.pit] -= step.seeds;
      position.hand += step.seeds;
      break;
    case "sow":
      position.hand -= 1;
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
