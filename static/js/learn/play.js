/** @import { Board, Move, OptionValue, Step } from "../types.js" */

import { siteUrl } from "../site.js";

const TIMEOUT_MS = 10_000;

/** @typedef {{move: Move | null, steps: Step[], board: Board}} Ply */

/**
 * Has the server play moves by the real rules, outside any room.
 * @param {{game: string, options?: Record<string, OptionValue>, position?: Board, moves: number[]}} line
 * @returns {Promise<{board: Board, plies: Ply[]} | {error: {code: string}}>}
 */
export async function playMoves(line) {
  try {
    const response = await fetch(siteUrl("api/play"), {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(line),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const answer = await response.json();
    if (answer.plies || answer.error?.code) return answer;
  } catch {
    // A dead network and a proxy's error page mean the same to the reader.
  }
  return { error: { code: "unreachable" } };
}
