// All of a browser's games in one private link. The server holds them encrypted, and the key stays in the fragment.

/** @import { CarriedGame } from "../kept-games.js" */

import { request } from "../api.js";

const KEY_BYTES = 16;
/** Each key seals one message, so its nonce can be fixed. */
const CIPHER = { name: "AES-GCM", iv: new Uint8Array(12) };

/** @param {Uint8Array} bytes */
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} key in hex */
async function unlock(key) {
  const bytes = Uint8Array.from(key.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  const id = hex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
  const secret = await crypto.subtle.importKey("raw", bytes, CIPHER.name, false, ["encrypt", "decrypt"]);
  return { path: `transfers/${id}`, secret };
}

/**
 * @param {CarriedGame[]} games
 * @returns {Promise<string>} what follows `#games=`
 */
export async function pack(games) {
  const json = JSON.stringify(games.map(({ id, token, game, seats, mode }) => ({ id, token, game, seats, mode })));
  // Plain http has no cipher, so there the link holds the games themselves.
  if (!isSecureContext) return btoa(json);
  const key = hex(crypto.getRandomValues(new Uint8Array(KEY_BYTES)));
  const { path, secret } = await unlock(key);
  const sealed = new Uint8Array(await crypto.subtle.encrypt(CIPHER, secret, new TextEncoder().encode(json)));
  await request(path, { sealed: btoa(String.fromCharCode(...sealed)) }, "PUT");
  return key;
}

/**
 * @param {string} text what follows `#games=`, and whatever a chat app has stuck after it
 * @returns {Promise<CarriedGame[]>}
 */
export async function unpack(text) {
  const key = text.match(/^[0-9a-f]{32}/)?.[0];
  if (!key) return JSON.parse(atob(text.match(/^[\w+/]*/)?.[0] ?? ""));
  const { path, secret } = await unlock(key);
  const sealed = Uint8Array.from(atob((await request(path)).sealed), (byte) => byte.charCodeAt(0));
  return JSON.parse(new TextDecoder().decode(await crypto.subtle.decrypt(CIPHER, secret, sealed)));
}
