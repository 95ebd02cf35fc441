// The one keeper of all that a browser keeps. It holds it in memory, follows other tabs, and stores each change.

import {
  type Entry,
  entriesOf,
  isSameJson,
  type Kept,
  merged,
  nameOfEntry,
  readEntry,
  rulesOf,
  written,
} from "./entries.ts";
import type { Kind, Values } from "./kinds.ts";
import { migrated } from "./migration.ts";
import {
  PREFIX,
  parsed,
  removeKey,
  storedEntries,
  storedEntry,
  storedKeys,
  storedText,
  storeEntry,
} from "./storage.ts";
import { keepInTab, readFromTab } from "./tab.ts";

const OLD_PREFIX = "siembra.";

/** `own` has the entries that this tab changed, and so none when another tab made the change. */
type Listener = (kept: Kept, own: Entry[]) => void;

let kept: Kept = new Map();
const listeners: Listener[] = [];
/** What local storage would not take. The tab holds it instead, so that it outlives a reload. */
const unstored = new Map<string, Entry>();

export const allKept = (): Kept => kept;

/** Whether another page of this site would find all that is kept here without the cookies. */
export const isAllStored = (): boolean => unstored.size === 0;

export function onKeptChange(listener: Listener): void {
  listeners.push(listener);
}

function hold(entries: Entry[], own: Entry[]): void {
  const next = new Map([...kept, ...entries.map((entry) => [nameOfEntry(entry), entry] as const)]);
  for (const kind of new Set(own.map((entry) => entry.kind))) {
    for (const name of entriesOf(next, kind).slice(rulesOf(kind).most).map(nameOfEntry)) {
      next.delete(name);
      unstored.delete(name);
      removeKey(PREFIX + name);
    }
  }
  kept = next;
  for (const listener of listeners) listener(kept, own);
}

function store(entries: Entry[]): void {
  if (entries.length === 0) return;
  for (const entry of entries) {
    if (storeEntry(entry)) unstored.delete(nameOfEntry(entry));
    // The others change with every move, and Safari limits how often a history entry may.
    else if (rulesOf(entry.kind).lasts || rulesOf(entry.kind).isHeldInTab) unstored.set(nameOfEntry(entry), entry);
  }
  if (unstored.size > 0) keepInTab("kept", JSON.stringify([...unstored].map(([name, one]) => [name, written(one)])));
  hold(entries, entries);
}

/** Keeps a value as the newest of its kind, even if it is the same as before. */
export function renew<K extends Kind>(kind: K, id: string, value: Values[K] | null): void {
  const before = kept.get(nameOfEntry({ kind, id }));
  // A device's date can go back.
  store([{ kind, id, value, time: Math.max(Date.now(), (before?.time ?? 0) + 1) }]);
}

/** Keeps a value, or with null removes it. */
export function keep<K extends Kind>(kind: K, id: string, value: Values[K] | null): void {
  if (!isSameJson(kept.get(nameOfEntry({ kind, id }))?.value ?? null, value)) renew(kind, id, value);
}

/** Merges in entries from elsewhere. */
export function adopt(entries: Entry[]): void {
  const ours = (entry: Entry): Entry | undefined => kept.get(nameOfEntry(entry));
  store(entries.map((entry) => merged(ours(entry), entry)).filter((entry) => !isSameJson(entry, ours(entry))));
}

function migrate(): void {
  const keys = storedKeys().filter((key) => key.startsWith(OLD_PREFIX) && !/^siembra\.v\d/.test(key));
  const stored = keys.map((key): [string, string] => [key.slice(OLD_PREFIX.length), storedText(key) ?? ""]);
  // Where storage was blocked, they kept tokens and the language in the tab.
  const inTab = Object.entries<string>(history.state ?? {}).filter(([key]) =>
    /^(seat\.|organiser\.|language$)/.test(key),
  );
  adopt(migrated(new Map([...stored, ...inTab])));
  if (isAllStored()) for (const key of keys) removeKey(key);
}

export function openKeeper(): void {
  hold(storedEntries(), []);
  const inTab = (parsed(readFromTab("kept")) ?? []) as [string, unknown][];
  adopt(inTab.flatMap(([name, stored]) => readEntry(name, stored) ?? []));
  migrate();
  addEventListener("storage", ({ key }) => {
    const entry = key?.startsWith(PREFIX) && storedEntry(key.slice(PREFIX.length));
    if (entry) hold([entry], []);
  });
  // A page that Back brings again has heard of no change since it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && hold(storedEntries(), []));
}
