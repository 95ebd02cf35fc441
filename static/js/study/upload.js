/** @import { Board, OptionValue, Played, Result, Side } from "../types.js" */

import { siteUrl } from "../site.js";

/**
 * @typedef {object} GameRecord
 * @property {string} game
 * @property {Record<string, OptionValue>} options
 * @property {Board} position
 * @property {Played[]} moves
 * @property {Result | null} result
 * @property {Record<Side, string | null>} names
 */

/** @typedef {{code: string, message?: string, reason?: string, move?: number | null, text?: string | null}} RecordFault */

/** The server's limit. It may hang up on a larger body, which would look like a dead network. */
const MOST_BYTES = 256 * 1024;
const TIMEOUT_MS = 30_000;

/**
 * Has the server read a record. The bytes go as they are, so that the server alone judges their encoding.
 * @param {Blob} bytes
 * @returns {Promise<GameRecord | {error: RecordFault}>}
 */
export async function readRecord(bytes) {
  if (bytes.size > MOST_BYTES) return { error: { code: "invalid_record", reason: "too_long" } };
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  const post = { method: "POST", headers: { "content-type": "text/plain" }, body: bytes, signal: abort.signal };
  try {
    const answer = await (await fetch(siteUrl("api/records"), post)).json();
    if (answer.moves || answer.error?.code) return answer;
  } catch {
    // A dead network and a proxy's error page mean the same to the reader.
  } finally {
    clearTimeout(timer);
  }
  return { error: { code: "unreachable" } };
}
