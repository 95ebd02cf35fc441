// Rooms on this device. As on the server, the module decides, the log stores, and only then is anyone told.

import { allRooms, append, type LogEntry, readLog, removeLog } from "../kept/logs.ts";
import type { ErrorBody, MadeRoom, NewRoom, ServerMessage, State } from "../net/protocol.d.ts";
import { Refusal } from "../net/refusal.ts";
import type { Founded, KeptRoom, Step, Stepped } from "./calls.ts";
import { call, newSeed } from "./module.ts";

/** How often a change is decided again after another tab turned out to be first. */
const MOST_ATTEMPTS = 8;
/** A page that is further behind than this is welcomed afresh. */
const RETOLD_EVENTS = 32;
/** Beyond this many, those that were played longest ago are deleted. */
const MOST_ROOMS = 200;

const NOT_FOUND: ErrorBody = { code: "room_not_found", message: "no room on this device has this id" };

/** The room that the module holds. It is null while that is being changed, so that a failure leaves no wrong one. */
let open: KeptRoom | null = null;

const askRoom = <Answer>(question: string, details: object = {}): Answer =>
  call(`room/${question}`, { now: Date.now(), ...details });

/**
 * Brings the module's room up to date with its log. With `since`, it also gives the updates after that version, if
 * they are few.
 */
async function catchUp(id: string, since = 0): Promise<{ room: KeptRoom; updates: ServerMessage[] | null }> {
  const held = open?.id === id && open.version <= (since || Infinity) ? open.version : 0;
  open = null;
  const [room, entries] = await readLog(id, held);
  if (!room) throw new Refusal(NOT_FOUND);
  const missed = room.version - since;
  const isRetold = since > 0 && missed >= 0 && missed <= RETOLD_EVENTS;
  if (!held) {
    call("room/open", { token: room.seat.token, entries: entries.splice(0, isRetold ? since : Infinity) });
  }
  const updates = entries.map((entry) => askRoom<ServerMessage>("follow", { entry }));
  open = room;
  return { room, updates: isRetold ? updates.slice(updates.length - missed) : null };
}

export async function found({ room, token }: { room: NewRoom; token: string }): Promise<Founded> {
  const order = { room, token, seed: newSeed(), now: Date.now() };
  const { id, watch_id, seats, entry } = call<MadeRoom & { entry: LogEntry }>("room/found", order);
  const seat = { token, game: room.game, seats, mode: room.mode ?? undefined, watch_id };
  await append({ id, seat, version: 1, changedAt: entry.at }, entry);
  return { ...(await catchUp(id)).room, state: askRoom<State>("state") };
}

/** A page's visit to a room, which gathers what the page must be told. */
class Visit {
  messages: ServerMessage[] = [];
  #id: string;
  #build: string;
  #version: number;

  constructor({ id, since, build }: Step) {
    [this.#id, this.#version, this.#build] = [id, since, build];
  }

  async catchUp(): Promise<KeptRoom> {
    const { room, updates } = await catchUp(this.#id, this.#version);
    this.messages.push(...(updates ?? [askRoom<ServerMessage>("welcome", { build: this.#build })]));
    this.#version = room.version;
    return room;
  }

  /** With neither a message nor a choice, it stores a flag that has fallen. Gives the room as it then is. */
  async commit(before: KeptRoom, deed: Pick<Step, "message" | "choice"> = {}): Promise<KeptRoom> {
    for (let [room, attempts] = [before, 0]; attempts < MOST_ATTEMPTS; attempts++) {
      const entry = askRoom<LogEntry | null>("decide", deed);
      if (!entry) return room;
      const isStored = await append({ ...room, version: room.version + 1, changedAt: entry.at }, entry);
      room = await this.catchUp();
      if (isStored) return room;
    }
    throw new Refusal({ code: "device_storage", message: "the room is changing too fast" });
  }
}

export async function step(asked: Step): Promise<Stepped> {
  const [visit, { id, message, choice }] = [new Visit(asked), asked];
  let room = await visit.catchUp();
  try {
    room = await visit.commit(room);
    if (message?.type === "delete_room") {
      await removeLog(id);
      visit.messages.push({ type: "error", ...NOT_FOUND });
    } else if (message || choice) room = await visit.commit(room, { message, choice });
  } catch (error) {
    if (!(error instanceof Refusal) || !open) throw error;
    room = open;
    // That the computer's move is refused is no news: the player has resigned, or another tab was first.
    if (message || error.fault.code === "device_storage") visit.messages.push({ type: "error", ...error.fault });
  }
  return { token: room.seat.token, version: room.version, messages: visit.messages, due: askRoom("due") };
}

/** Answers as the API's routes under `rooms/{id}` do. */
export async function question({ id, name, query }: { id: string; name: string; query: object }): Promise<unknown> {
  // A flag may have fallen while no page was open.
  await step({ id, since: 0, build: "" });
  return askRoom(name, { query });
}

/** The request that hands a room over to the server, and the version that it holds. */
export async function handover({ id }: { id: string }): Promise<{ request: object; version: number }> {
  const [room, entries] = await readLog(id, 0);
  if (!room) throw new Refusal(NOT_FOUND);
  const log = { token: room.seat.token, entries };
  open = null;
  call("room/open", log);
  return { request: askRoom("handover", { log }), version: room.version };
}

export const remove = ({ id, version }: { id: string; version: number }): Promise<boolean> => removeLog(id, version);

/** Deletes the rooms that are not wanted, and gives the rest. */
export async function tidy({ forgotten }: { forgotten: string[] }): Promise<KeptRoom[]> {
  const all = (await allRooms()).sort((one, other) => other.changedAt - one.changedAt);
  const staying = all.filter(({ id }) => !forgotten.includes(id)).slice(0, MOST_ROOMS);
  for (const room of all) if (!staying.includes(room)) await removeLog(room.id, room.version);
  return staying;
}
