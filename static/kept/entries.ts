// All that a browser keeps, as one value that never changes in place.

import { KINDS, type Kind, type Rules, type Values } from "./kinds.ts";

export interface Entry<K extends Kind = Kind> {
  kind: K;
  id: string;
  /** When it was kept, in milliseconds since 1970. It is 0 where that is not known. */
  time: number;
  /** Null once it is removed, so that an older copy cannot bring it back. */
  value: Values[K] | null;
}

export type Kept = ReadonlyMap<string, Entry>;

export const nameOfEntry = ({ kind, id }: Pick<Entry, "kind" | "id">): string => `${kind}.${id}`;

export const rulesOf = (kind: Kind): Rules<Values[Kind]> => KINDS[kind] as Rules<Values[Kind]>;

export function find<K extends Kind>(kept: Kept, kind: K, id: string): Values[K] | undefined {
  return (kept.get(nameOfEntry({ kind, id })) as Entry<K> | undefined)?.value ?? undefined;
}

/** The newest first, with those that are removed. */
export function entriesOf<K extends Kind>(kept: Kept, kind: K): Entry<K>[] {
  const entries = [...kept.values()].filter((entry): entry is Entry<K> => entry.kind === kind);
  return entries.sort((one, other) => other.time - one.time || one.id.localeCompare(other.id));
}

/** The newest first. */
export function listOf<K extends Kind>(kept: Kept, kind: K): { id: string; value: Values[K] }[] {
  return entriesOf(kept, kind).flatMap(({ id, value }) => (value === null ? [] : [{ id, value }]));
}

/** An entry beside its name, as local storage, the cookies and a private link hold it. This is a stored format. */
export const written = ({ time, value }: Entry): [number, unknown] => [time, value];

/** The entry that `written` made, unless it is damaged or of a kind that this page does not know. */
export function readEntry(name: string, stored: unknown): Entry | null {
  const [, word, id] = name.match(/^([a-z]+)\.([\w.-]{1,60})$/) ?? [];
  const kind = (Object.keys(KINDS) as Kind[]).find((known) => known === word);
  const [time, value] = Array.isArray(stored) ? stored : [];
  if (!kind || !Number.isFinite(time) || value === undefined) return null;
  return value === null || rulesOf(kind).isSound(value, id) ? { kind, id, time, value } : null;
}

/** What stays when an entry from elsewhere meets the one that is here. */
export function merged(ours: Entry | undefined, theirs: Entry): Entry {
  if (!ours) return theirs;
  const newer = theirs.time > ours.time ? theirs : ours;
  const { merge } = rulesOf(ours.kind);
  if (!merge || ours.value === null || theirs.value === null || newer.value === null) return newer;
  return { ...newer, value: merge(ours.value, theirs.value, newer.value) };
}

export const isSameJson = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);
