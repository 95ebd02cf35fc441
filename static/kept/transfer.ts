// All that lasts, on its way to another device. The server holds it encrypted for an hour, and the key stays in the
// link's fragment.

import { request } from "../net/api.ts";
import type { Transfer } from "../net/protocol.d.ts";
import { loadPrivateLinks } from "../net/scripts.ts";
import { lastingItems } from "./backup.ts";
import { type Entry, find, isSameJson, type Kept, nameOfEntry, readEntry, rulesOf, written } from "./entries.ts";
import { adopt, allKept, keep } from "./keeper.ts";
import type { Place, Seat } from "./kinds.ts";
import { dearestSeats, type KeptGame, newToken } from "./seats.ts";

/** As many as the server takes in one transfer. */
const MOST_ITEMS = 80;
const MOST_SEATS = 150;

export function carried(kept: Kept): Entry[] {
  const seats = dearestSeats(kept, MOST_SEATS).flatMap(({ id }) => kept.get(`seat.${id}`) ?? []);
  const items = lastingItems(kept).filter(({ value }) => value !== null);
  return [...items.slice(0, MOST_ITEMS), ...seats];
}

/** Resolves to the key, which follows `#games=` in the link. */
export async function send(kept: Kept): Promise<string> {
  const [{ transferId, seal }, key] = [await loadPrivateLinks(), newToken()];
  const entries = Object.fromEntries(carried(kept).map((entry) => [nameOfEntry(entry), written(entry)]));
  await request(`transfers/${transferId(key)}`, { sealed: seal(key, JSON.stringify(entries)) }, { method: "PUT" });
  return key;
}

/** Resolves to whether a seat was left behind, because this device holds the other one in its room. */
export async function receive(key: string): Promise<boolean> {
  const { transferId, unseal } = await loadPrivateLinks();
  const { sealed } = await request<Transfer>(`transfers/${transferId(key)}`);
  const sent: Record<string, unknown> | KeptGame[] = JSON.parse(unseal(key, sealed));
  // One that was made just before the upgrade from 0.1 is a list of seats.
  const named = Array.isArray(sent)
    ? sent.map(({ id, ...seat }) => [`seat.${id}`, [1, seat]] as const)
    : Object.entries(sent);
  const entries = named.flatMap(([name, stored]) => readEntry(name, stored) ?? []);
  const lasting = entries.filter(({ kind, value }) => rulesOf(kind).lasts && value !== null);
  adopt(lasting);
  for (const entry of lasting) {
    const ours = allKept().get(nameOfEntry(entry))?.value;
    // Opening the link asks for all that it holds, even what was once removed from this device.
    if (ours === null) keep(entry.kind, entry.id, entry.value);
    // The token that is here may have been replaced by the one that came, which only the server knows.
    else if (entry.kind === "seat" || entry.kind === "player") {
      const { token } = entry.value as Place;
      if (token !== (ours as Place | undefined)?.token) keep("unconfirmed", entry.id, token);
    }
  }
  return lasting.some(
    ({ kind, id, value }) => kind === "seat" && !isSameJson((value as Seat).seats, find(allKept(), kind, id)?.seats),
  );
}
