// Entries in local storage, each under a key of its own so that two tabs cannot undo each other's work. A browser may
// block it or have it full, so nothing here throws.

import { type Entry, nameOfEntry, readEntry, written } from "./entries.ts";

/** The format's version is in every key. */
export const PREFIX = "siembra.v2.";

function attempt<Answer>(act: (storage: Storage) => Answer): Answer | undefined {
  try {
    return act(localStorage);
  } catch {
    return undefined;
  }
}

export const storedKeys = (): string[] => attempt(Object.keys) ?? [];

export const storedText = (key: string): string | undefined => attempt((storage) => storage.getItem(key)) ?? undefined;

export const removeKey = (key: string): void => attempt((storage) => storage.removeItem(key));

/** Undefined if there is no text, or it is damaged. */
export function parsed(text: string | null | undefined): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

export const storedEntry = (name: string): Entry | null => readEntry(name, parsed(storedText(PREFIX + name)));

export function storedEntries(): Entry[] {
  const keys = storedKeys().filter((key) => key.startsWith(PREFIX));
  return keys.flatMap((key) => storedEntry(key.slice(PREFIX.length)) ?? []);
}

/** Says whether it worked. */
export function storeEntry(entry: Entry): boolean {
  const write = (storage: Storage): boolean => {
    storage.setItem(PREFIX + nameOfEntry(entry), JSON.stringify(written(entry)));
    return true;
  };
  return attempt(write) ?? false;
}
