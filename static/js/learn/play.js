/** @import { Board, Move, OptionValue, Step } from "../types.js" */

import { errorCode, request } from "../api.js";

/** @typedef {{move: Move | null, steps: Step[], board: Board}} Ply */

/**
 * Has the server play moves by the real rules, outside any room.
 * @param {{game: string, options?: Record<string, OptionValue>, position?: Board, moves: number[]}} line
 * @returns {Promise<{board: Board, plies: Ply[]} | {error: {code: string}}>}
 */
export function playMoves(line) {
  return request("play", line).catch((error) => ({ error: { code: errorCode(error) } }));
}
