/** @import { Board, HistoryPage, OptionValue } from "../protocol.js" */

import { errorCode, request } from "../api.js";

/**
 * Has the server play moves by the real rules, outside any room.
 * @param {{game: string, options?: Record<string, OptionValue>, position?: Board, moves: number[]}} line
 * @returns {Promise<HistoryPage | {error: {code: string}}>}
 */
export function playMoves(line) {
  return request("play", line).catch((error) => ({ error: { code: errorCode(error) } }));
}
