/** @import { ErrorBody, Game, Scores, Side, State } from "./protocol.js" */

import { siteUrl } from "./site.js";

/** A request on a dead network would otherwise hang for minutes. */
const TIMEOUT_MS = 10_000;
const UPLOAD_TIMEOUT_MS = 30_000;

/** An error of the API's own. */
export class Refusal extends Error {
  /** @param {ErrorBody} fault */
  constructor(fault) {
    super(fault.message);
    this.fault = fault;
  }
}

/**
 * The API's own code for a failed request. Anything else, such as a proxy's 404 page, is `unreachable`.
 * @param {unknown} error
 */
export function errorCode(error) {
  return error instanceof Refusal ? error.fault.code : "unreachable";
}

/**
 * @param {string} path
 * @param {object} [body] a `Blob`'s bytes as they are, or else JSON
 * @param {string} [method] for a request with a body
 */
export async function request(path, body, method = "POST") {
  const upload = body instanceof Blob;
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), upload ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS);
  const headers = { "content-type": upload ? "text/plain" : "application/json", "x-siembra-page": "1" };
  const post = body && { method, headers, body: upload ? body : JSON.stringify(body) };
  try {
    const response = await fetch(siteUrl(`api/${path}`), { cache: "no-store", signal: abort.signal, ...post });
    const answer = await response.json();
    if (response.ok) return answer;
    throw typeof answer?.error?.code === "string" ? new Refusal(answer.error) : new Error(`HTTP ${response.status}`);
  } finally {
    clearTimeout(timer);
  }
}

/** @returns {Promise<Game[]>} */
export async function listGames() {
  return (await request("games")).games;
}

/**
 * @param {string} id
 * @param {string} token
 * @param {string} [name]
 * @returns {Promise<{seats: Side[]}>}
 */
export function takeSeat(id, token, name) {
  return request(`rooms/${id}/seats`, { token, name });
}

/**
 * @param {string} id
 * @param {Side} side
 * @param {string} token
 * @returns {Promise<{code: string}>}
 */
export function requestSeat(id, side, token) {
  return request(`rooms/${id}/seat-requests`, { side, token });
}

/**
 * @param {string} id
 * @returns {Promise<State>}
 */
export function fetchState(id) {
  return request(`rooms/${id}`);
}

/** @returns {Promise<{public_url: string | null, lan_urls: string[]}>} */
export function fetchAddresses() {
  return request("server");
}

/**
 * @param {string} id
 * @returns {Promise<Scores>}
 */
export function fetchHint(id) {
  return request(`rooms/${id}/hint`);
}

/**
 * Why a socket would be refused. `upgrade_required` means that the server itself has nothing against it.
 * @param {string} path of a room or a tournament
 * @returns {Promise<string>}
 */
export async function socketFault(path) {
  return (
    (await request(path).then(() => null, errorCode)) ?? request(`${path}/ws`).then(() => "unreachable", errorCode)
  );
}
