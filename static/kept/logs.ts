// The logs of the rooms that are played on this device. They are in IndexedDB, because only that can add an entry on
// condition that no other tab has. This is a stored format, and the database's version is its version.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { KeptRoom } from "../engine/calls.ts";
import { Refusal } from "../net/refusal.ts";

/** One version of a log, with its JSON as the server would store it. */
export interface LogEntry {
  at: number;
  json: string;
}

interface Schema extends DBSchema {
  rooms: { key: string; value: KeptRoom };
  entries: { key: [id: string, version: number]; value: LogEntry };
}

let opening: Promise<IDBPDatabase<Schema>> | null = null;

function open(): Promise<IDBPDatabase<Schema>> {
  return openDB<Schema>("siembra", 1, {
    upgrade(database) {
      database.createObjectStore("rooms", { keyPath: "id" });
      database.createObjectStore("entries");
    },
    // A newer page needs the database, or the reader is erasing it.
    blocking: close,
    terminated: close,
  });
}

function close(): void {
  opening?.then((database) => database.close(), console.warn);
  opening = null;
}

async function withDatabase<Answer>(act: (database: IDBPDatabase<Schema>) => Promise<Answer>): Promise<Answer> {
  try {
    opening ??= open();
    return await act(await opening);
  } catch (error) {
    // Safari can lose its connection to the database while a page is in the background.
    close();
    throw new Refusal({ code: "device_storage", message: String(error) });
  }
}

const after = (id: string, version: number): IDBKeyRange => IDBKeyRange.bound([id, version + 1], [id, Infinity]);

export const allRooms = (): Promise<KeptRoom[]> => withDatabase((database) => database.getAll("rooms"));

/** A room and its entries after a version, as they were at one moment. */
export function readLog(id: string, version: number): Promise<[KeptRoom | undefined, LogEntry[]]> {
  return withDatabase((database) => {
    const reading = database.transaction(["rooms", "entries"]);
    return Promise.all([
      reading.objectStore("rooms").get(id),
      reading.objectStore("entries").getAll(after(id, version)),
    ]);
  });
}

type Writing = IDBPTransaction<Schema, ["rooms", "entries"], "readwrite">;

/** Resolves once all that `change` has done is on disk. */
function write<Answer>(change: (writing: Writing) => Promise<Answer>): Promise<Answer> {
  return withDatabase(async (database) => {
    const writing: Writing = database.transaction(["rooms", "entries"], "readwrite", { durability: "strict" });
    const [answer] = await Promise.all([change(writing), writing.done]);
    return answer;
  });
}

/** Adds the entry that leads to `room.version`, unless another tab was first. Says whether it did. */
export function append(room: KeptRoom, entry: LogEntry): Promise<boolean> {
  return write(async (writing) => {
    const present = (await writing.objectStore("rooms").get(room.id))?.version ?? 0;
    if (present !== room.version - 1) return false;
    await writing.objectStore("entries").add(entry, [room.id, room.version]);
    await writing.objectStore("rooms").put(room);
    return true;
  });
}

/** Deletes a room, but with `version` only if it has not changed since that. Says whether it is gone. */
export function removeLog(id: string, version?: number): Promise<boolean> {
  return write(async (writing) => {
    const present = (await writing.objectStore("rooms").get(id))?.version;
    if (present && version && present !== version) return false;
    await writing.objectStore("entries").delete(after(id, 0));
    await writing.objectStore("rooms").delete(id);
    return true;
  });
}
