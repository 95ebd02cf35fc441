/** @import { ErrorBody, NamedList } from "../protocol.js" */

import { Refusal, request } from "../api.js";

/** The server's limit. It may hang up on a larger body, which would look like a dead network. */
const MOST_BYTES = 512 * 1024;

/**
 * Has the server read a record. The bytes go as they are, so that the server alone judges their encoding.
 * @param {Blob} bytes
 * @returns {Promise<NamedList | {error: ErrorBody}>}
 */
export async function readRecord(bytes) {
  if (bytes.size > MOST_BYTES) return { error: { code: "invalid_record", message: "", reason: "too_long" } };
  return request("records", bytes).catch((error) => ({
    error: error instanceof Refusal ? error.fault : { code: "unreachable" },
  }));
}
