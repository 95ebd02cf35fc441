// Every address is built from the page's own, so the site works under any name and sub-path.

import { readFromTab } from "./storage.js";

const { root = "./", build = "" } = document.documentElement.dataset;

/** The build of the files that this page was served with. */
export const BUILD = build;

/** @param {string} path relative to the site's root */
export function siteUrl(path) {
  return new URL(root + path, location.href);
}

/** @param {string} id */
export function roomUrl(id) {
  return siteUrl(`r/${id}`);
}

/** @param {string} path of a file in dist/ */
export function assetUrl(path) {
  return siteUrl(`static/${BUILD}/${path}`);
}

/** @param {string} id */
export function socketUrl(id) {
  const url = siteUrl(`api/rooms/${id}/ws`);
  url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
  return url;
}

/** While the watchers' link is on show, the address is theirs too. A reload must still come back to the seat. */
export function roomIdHere() {
  return readFromTab("room") ?? location.pathname.slice(location.pathname.lastIndexOf("/") + 1);
}

/**
 * One of the page's own JSON files.
 * @param {string} path
 */
export async function fetchAsset(path) {
  const response = await fetch(assetUrl(path));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response.json();
}
