// The rules, the computer and rooms, running on this device.

import type { KeptRoom } from "../engine/calls.ts";
import { forgottenRooms, recoverRooms } from "../kept/device.ts";
import { find } from "../kept/entries.ts";
import { allKept, keep } from "../kept/keeper.ts";
import { errorCode } from "./api.ts";
import { Refusal } from "./refusal.ts";
import { fetchFile, served } from "./site.ts";
import { Thread } from "./thread.ts";

export interface Engine {
  /** For what takes no time to speak of. */
  call<Answer>(name: string, body?: unknown): Promise<Answer>;
  /** For a search. They take turns, and none holds up a `call`. */
  think<Answer>(name: string, body: unknown, signal?: AbortSignal): Promise<Answer>;
  /** Whether this browser lets it store rooms. */
  keepsRooms: boolean;
}

let starting: Promise<Engine> | null = null;
let started: Engine | null = null;

function thinkingOn(thread: Thread): Engine["think"] {
  let line: Promise<unknown> = Promise.resolve();
  // A search cannot be interrupted, so its worker is replaced.
  const cancel = (): void => {
    thread.end();
    thread.start();
  };
  thread.start();
  return <Answer>(name: string, body: unknown, signal?: AbortSignal) => {
    const thought = line.then(() => {
      if (signal?.aborted) throw new Error("It is no longer wanted");
      signal?.addEventListener("abort", cancel);
      return thread.call<Answer>(name, body).finally(() => signal?.removeEventListener("abort", cancel));
    });
    line = thought.catch(() => {});
    return thought;
  };
}

async function start(): Promise<Engine> {
  if (!window.WebAssembly) throw new Refusal({ code: "engine_failed", message: "This browser has no WebAssembly" });
  const bytes = await (await fetchFile("engine.wasm")).arrayBuffer();
  const thread = new Thread(bytes);
  await thread.start();
  const rooms = await thread.call<KeptRoom[]>("tidy", { forgotten: forgottenRooms() }).catch(() => null);
  recoverRooms(rooms ?? []);
  const think = thinkingOn(new Thread(bytes));
  started = { call: (name, body) => thread.call(name, body), think, keepsRooms: rooms !== null };
  keep("engine", "build", served("build"));
  return started;
}

/** Fetches it, if need be. It fails with `engine_failed` in a browser that cannot run it. */
export function startEngine(): Promise<Engine> {
  starting ??= start().catch((error) => {
    // Only a failure to fetch it can pass.
    if (errorCode(error) === "unreachable") starting = null;
    throw error;
  });
  return starting;
}

/** The engine, unless that would mean waiting for the network. */
export async function engineAtHand(): Promise<Engine | null> {
  const isFetched = served("cached") || find(allKept(), "engine", "build") === served("build");
  return started ?? (isFetched ? startEngine().catch(() => null) : null);
}
