// A copy of all that lasts, in cookies that the server sets. Safari erases what a script has stored after a week
// without a visit, but spares those.

import { request } from "../net/api.ts";
import type { KeptSeats } from "../net/protocol.d.ts";
import { persist } from "../net/retry.ts";
import { type Entry, entriesOf, isSameJson, type Kept, nameOfEntry, readEntry, rulesOf, written } from "./entries.ts";
import { adopt, allKept, onKeptChange } from "./keeper.ts";
import { KINDS, type Kind } from "./kinds.ts";
import { isOutdated, ROLES } from "./places.ts";
import { dearestSeats } from "./seats.ts";

/** More than the cookies can hold, and few enough for one request. */
const MOST_SEATS = 60;
const MOST_ITEMS = 60;
const MOST_ITEM_CHARACTERS = 4000;
/** Far more than filling empty cookies takes. */
const MOST_EXCHANGES = 30;

/** What the cookies held when they were last read. */
let held: KeptSeats | null = null;
let isBehind = false;
let catchingUp: Promise<void> | null = null;

function take(cookies: KeptSeats): void {
  held = cookies;
  const seats = cookies.seats.map(({ id, ...seat }) => readEntry(`seat.${id}`, [0, seat]));
  const items = cookies.items.map(({ name, value }) => readEntry(name, value));
  adopt([...seats, ...items].flatMap((entry) => entry ?? []));
}

/** All that lasts but the seats, which have cookies of their own form. The dearest are first. */
export function lastingItems(kept: Kept): Entry[] {
  const kinds = (Object.keys(KINDS) as Kind[]).filter((kind) => kind !== "seat" && rulesOf(kind).lasts);
  // A season's latest place does for all of its tournaments, which would otherwise crowd out everything else.
  const spare = ROLES.flatMap((role) =>
    entriesOf(kept, role).filter(({ value }) => value && isOutdated(kept, role, value)),
  ) as Entry[];
  const entries = kinds.flatMap((kind) => entriesOf(kept, kind));
  return entries.map((entry) => (spare.includes(entry) ? { ...entry, value: null } : entry));
}

/** What to send to bring the cookies up to date, or null if they are. */
function changesFor(kept: Kept, cookies: KeptSeats): object | null {
  const fits = ({ id, token }: { id: string; token: string }): boolean =>
    id.length === 32 && /^[0-9a-f]{32,128}$/i.test(token);
  const seats = dearestSeats(kept, MOST_SEATS).filter(fits);
  const forget = cookies.seats.filter(({ id }) => kept.get(`seat.${id}`)?.value === null).map(({ id }) => id);
  const heldItem = (name: string): unknown => cookies.items.find((item) => item.name === name)?.value ?? null;
  let room = MOST_ITEM_CHARACTERS;
  const items = lastingItems(kept)
    .map((entry) => ({ name: nameOfEntry(entry), value: entry.value === null ? null : written(entry) }))
    .filter(({ name, value }) => value ?? heldItem(name))
    .slice(0, MOST_ITEMS)
    .filter((item) => {
      room -= item.value ? JSON.stringify(item).length : 0;
      return room > 0 || !item.value;
    });
  const isUpToDate =
    forget.length === 0 &&
    seats.every(({ id, token }) => cookies.seats.some((seat) => seat.id === id && seat.token === token)) &&
    items.every(({ name, value }) => isSameJson(value, heldItem(name)));
  return isUpToDate ? null : { keep: seats.map(({ watch_id: _, ...seat }) => seat), forget, items };
}

const exchange = async (changes: object): Promise<void> =>
  take(await request<KeptSeats>("browser/kept", changes, { keepalive: true }));

/** Takes back whatever has been erased, unless that is done. It fails if the cookies cannot be read. */
export async function restore(): Promise<void> {
  // The document has asked already.
  const early = held ? undefined : await window.booted?.cookies;
  if (early && !held) take(early);
  if (!held) await exchange({});
}

async function catchUp(): Promise<void> {
  await restore();
  for (let count = 0; held && count < MOST_EXCHANGES && (isBehind || held.more); count++) {
    isBehind = false;
    const changes = changesFor(allKept(), held);
    if (!changes) return;
    const before: KeptSeats = held;
    await exchange(changes);
    // A browser that refuses cookies is told the same for ever.
    if (!isBehind && isSameJson(before, held)) return;
  }
}

function backUp(): void {
  isBehind = true;
  catchingUp ??= persist(catchUp, {
    onFailure: () => {
      isBehind = true;
    },
  })
    .catch(console.warn)
    .then(() => {
      catchingUp = null;
    });
}

/** Resolves once the cookies have all that has been kept so far. */
export const backedUp = (): Promise<void> => catchingUp ?? Promise.resolve();

export function startBackup(): void {
  onKeptChange((_, own) => own.some(({ kind }) => rulesOf(kind).lasts) && backUp());
  backUp();
}
