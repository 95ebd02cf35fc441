// Reads what releases before 0.2.0 left in a browser, under keys that have no version.
// Their reviews are left out: those have no grades, and the page works a review out again when it is opened.

import { type Entry, readEntry } from "./entries.ts";
import type { Kind } from "./kinds.ts";
import { withSolved } from "./puzzles.ts";
import { parsed } from "./storage.ts";

const SETTINGS = ["language", "name", "password", "speed", "sound", "theme", "alerts", "game", "level"];

/** A list's items are whatever was stored. `readEntry` judges what is made of them. */
// biome-ignore lint/suspicious/noExplicitAny: as above.
type Stored = any;

/** `texts` has each key without its `siembra.`. */
export function migrated(texts: Map<string, string>): Entry[] {
  const entries: Entry[] = [];
  const unused = new Map(texts);
  const add = (kind: Kind, id: unknown, value: unknown, time = 1): boolean => {
    const entry = readEntry(`${kind}.${id}`, [time, value]);
    if (entry) entries.push(entry);
    return entry !== null;
  };
  const list = (key: string): Stored[] => [parsed(texts.get(key))].flat().filter((item) => item != null);
  /** A list had its newest first. */
  const inOrder = (key: string, read: (item: Stored, time: number) => void): void => {
    for (const [at, item] of list(key).entries()) read(item, 10_000 - at);
  };
  const withToken = (kind: Kind, key: string, id: string, facts: object, time: number): void => {
    if (add(kind, id, { token: texts.get(key), ...facts }, time)) unused.delete(key);
  };

  for (const name of SETTINGS) add("setting", name, texts.get(name));
  inOrder("games", ({ id, game, seats, mode, watch_id }, time) =>
    withToken("seat", `seat.${id}`, id, { game, seats, mode, watch_id }, time),
  );
  for (const id of list("forgotten")) add("seat", id, null);
  inOrder("tournaments", ({ id, game, name, watch_id }, time) => {
    withToken("player", `seat.${id}`, id, { game, name, watch_id }, time);
    withToken("organiser", `organiser.${id}`, id, { game, name, watch_id }, time);
  });
  for (const { game, beaten, won, drawn, lost } of list("ladder")) add("climb", game, { beaten, won, drawn, lost });
  inOrder("counted", (id, time) => add("counted", id, "earlier", time));
  const [day, count] = list("streak");
  add("streak", "daily", { day, count });
  const [target, ...alerted] = list("alerted");
  for (const id of alerted) add("alerted", id, target);
  inOrder("seen", (seen, time) =>
    add("visit", seen[0], { seen: { game: seen[1], ply: seen[2], version: seen[3] }, absence: seen[4] }, time),
  );

  for (const [key, text] of unused) {
    const [kind, id] = key.split(".");
    // The token of a game that had left the list, or of a request for a seat.
    if (kind === "seat") add("unconfirmed", id, text);
    if (kind === "organiser") add("organiser", id, { token: text });
    if (kind === "trusted") add("trusted", id, Number(text));
    if (kind === "solved") add("solved", id, list(key).filter(Number.isInteger).reduce(withSolved, "0"));
  }
  return entries;
}
