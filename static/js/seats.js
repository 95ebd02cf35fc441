// The tokens that prove which seats this browser holds.

import { roomUrl } from "./site.js";
import { keepInTab, readFromTab, readStored, store, unstore, watchStored } from "./storage.js";

const TOKEN_BYTES = 16;

/** @type {string | null} a token that came by link while another was already here */
let spare = null;

/** @param {string} id */
const keyFor = (id) => `seat.${id}`;

/** @param {string} id */
export function seatToken(id) {
  return readFromTab(keyFor(id)) ?? readStored(keyFor(id));
}

/**
 * @param {string} id
 * @param {string} token
 */
export function keepToken(id, token) {
  if (!store(keyFor(id), token)) keepInTab(keyFor(id), token);
}

/** @param {string} id */
export function dropToken(id) {
  unstore(keyFor(id));
}

export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The token to ask for a seat with. It is kept before the request goes out, so a lost answer cannot lose the seat.
 * @param {string} id
 */
export function ensureToken(id) {
  const token = seatToken(id) ?? newToken();
  keepToken(id, token);
  return token;
}

/**
 * Goes to a room as the holder of a token. Where storage is blocked, the token and the chosen language travel
 * in the fragment, which no server sees.
 * @param {string} id
 * @param {string} token
 * @param {{url?: URL, replace?: boolean, field?: string}} [way] to go to a tournament, or as its organiser
 */
export function enterRoom(id, token, { url = roomUrl(id), replace = false, field = "seat" } = {}) {
  const language = readFromTab("language");
  const carried = new URLSearchParams({ [field]: token, ...(language && { language }) });
  if (!store(`${field}.${id}`, token)) url.hash = carried.toString();
  // The entry of an open sheet is not worth coming back to.
  if (replace || history.state?.extra) location.replace(url);
  else location.assign(url);
}

/**
 * Takes a token out of the address before anyone can copy it. A link never displaces a token that is already here.
 * @param {string} id
 */
export function adoptTokenFromAddress(id) {
  const token = location.hash.match(/[#&]seat=([0-9a-f]+)/i)?.[1];
  if (!token) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  if (seatToken(id)) spare = token;
  else keepToken(id, token);
}

/**
 * For when the kept token turns out to hold no seat: the one from the link, if any, takes its place.
 * @param {string} id
 */
export function takeSpareToken(id) {
  const token = spare;
  spare = null;
  if (token) keepToken(id, token);
  return token;
}

/**
 * Calls back when another tab gets a token for this room.
 * @param {string} id
 * @param {() => void} onChange
 */
export function watchToken(id, onChange) {
  watchStored(keyFor(id), onChange);
}
