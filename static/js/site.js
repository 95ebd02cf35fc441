// Every address is built from the page's own, so the site works under any name and sub-path.

import { keepInTab, readFromTab } from "./storage.js";

const { root = "./", build = "" } = document.documentElement.dataset;

/** The build of the files that this page was served with. */
const BUILD = build;

/**
 * Reloads the page if the server runs another build, but only once for each, so that a cache which holds on to the
 * old page cannot cause a loop.
 * @param {string} served
 */
export function reloadFor(served) {
  if (served === BUILD || readFromTab("reloaded_for") === served) return;
  keepInTab("reloaded_for", served);
  location.reload();
}

/** @param {string} path relative to the site's root */
export function siteUrl(path) {
  return new URL(root + path, location.href);
}

/** @param {string} id */
export function roomUrl(id) {
  return siteUrl(`r/${id}`);
}

/** @param {string} path of a file in dist/ */
function assetUrl(path) {
  return siteUrl(`static/${BUILD}/${path}`);
}

/** @param {string} path of a room or a tournament in the API */
export function socketUrl(path) {
  const url = siteUrl(`api/${path}/ws`);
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
