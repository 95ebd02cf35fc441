// The cipher and the QR code for links that hold a secret. Plain http has no `crypto.subtle`, and no secret may go to
// the server to be drawn. It is a script of its own, which is fetched only when it is needed.

import { gcm } from "@noble/ciphers/aes.js";
import { bytesToHex, bytesToUtf8, hexToBytes, utf8ToBytes } from "@noble/ciphers/utils.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { renderSVG } from "uqr";

/** Each key seals one message, so its nonce can be fixed. */
const cipher = (key: string): ReturnType<typeof gcm> => gcm(hexToBytes(key), new Uint8Array(12));

/** The name under which the server holds what a key has sealed. */
export const transferId = (key: string): string => bytesToHex(sha256(hexToBytes(key)));

/** Gives base64. */
export function seal(key: string, text: string): string {
  return btoa(Array.from(cipher(key).encrypt(utf8ToBytes(text)), (byte) => String.fromCharCode(byte)).join(""));
}

export function unseal(key: string, sealed: string): string {
  return bytesToUtf8(cipher(key).decrypt(Uint8Array.from(atob(sealed), (byte) => byte.charCodeAt(0))));
}

/** Gives the picture's address. */
export const qrPicture = (link: string): string =>
  `data:image/svg+xml,${encodeURIComponent(renderSVG(link, { border: 4, pixelSize: 1 }).replace("<svg", '<svg shape-rendering="crispEdges"'))}`;
