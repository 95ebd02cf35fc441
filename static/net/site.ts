// Every address is built from the page's own, so the site works under any name and sub-path.

import { keepInTab, readFromTab } from "../kept/tab.ts";

/** What the server has written into the document. */
export const served = (fact: "page" | "games" | "root" | "build" | "pushKey"): string =>
  document.documentElement.dataset[fact] ?? "";

/** `path` is from the site's root. */
export const siteUrl = (path: string): string => new URL(served("root") + path, location.href).href;

/** `path` is that of a file in dist/. */
export const assetUrl = (path: string): string => siteUrl(`static/${served("build")}/${path}`);

/** `path` is that of a room or a tournament in the API. */
export const socketUrl = (path: string): string => siteUrl(`api/${path}/ws`).replace(/^http/, "ws");

export const lastPartOfPath = (): string => location.pathname.slice(location.pathname.lastIndexOf("/") + 1);

/** While the watchers' link is on show, the address is theirs too. A reload must still come back to the seat. */
export const roomIdHere = (): string => readFromTab("room") ?? lastPartOfPath();

/** A room's game on the analysis board, perhaps after a given move. It never holds the id that can take a seat. */
export function analysisPath(watchId: string, game: number, at?: number): string {
  return `study#room=${watchId}&n=${game}${at === undefined ? "" : `&at=${at}`}`;
}

/**
 * Reloads the page if the server runs another build, but only once for each, so that a cache which holds on to the
 * old page cannot cause a loop.
 */
export function reloadFor(build: string): void {
  if (build === served("build") || readFromTab("reloaded_for") === build) return;
  keepInTab("reloaded_for", build);
  location.reload();
}

/** One of the page's own JSON files. */
export async function fetchAsset<Content>(path: string): Promise<Content> {
  const response = await fetch(assetUrl(path));
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response.json();
}
