// The committed module, as the page's worker runs it.

import { readFileSync } from "node:fs";
import { inRepository } from "../support/repository.js";

export const BYTES = readFileSync(inRepository("dist/engine.wasm"));

/** `now` is its clock, in milliseconds. */
export function startModule(now = () => performance.now()) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(BYTES), { page: { now } });
  /** Gives the answer, or `{error}` as the API does. */
  function call(name, body = {}) {
    const bytes = Buffer.from(name + (typeof body === "string" ? body : JSON.stringify(body)));
    exports.prepare(bytes.length);
    new Uint8Array(exports.memory.buffer).set(bytes, exports.address());
    const length = exports.call(Buffer.byteLength(name));
    const reply = JSON.parse(Buffer.from(exports.memory.buffer, exports.address(), length));
    return reply.error ? reply : reply.answer;
  }
  return { call, memory: exports.memory };
}

/** Numbers from 0 to 1 that follow from the seed. */
export function chanceFrom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export const pick = (chance, items) => items[Math.floor(chance() * items.length)];

/** Any that the game allows, but with few rounds. */
export function randomOptions(chance, call, game) {
  const valuesOf = ({ type, values, min, max }) =>
    values ?? { flag: [true, false], limit: [1, 2, 3] }[type] ?? [min, max];
  for (;;) {
    const options = Object.fromEntries(game.options.map((option) => [option.name, pick(chance, valuesOf(option))]));
    if (!call("play", { game: game.name, options, moves: [] }).error) return options;
  }
}

/** A room in the module, whose log is kept as the worker keeps it. Its date is whatever `now` is set to. */
export class DeviceRoom {
  constructor(call, room, { token, seed, now }) {
    Object.assign(this, { call, token, now }, call("room/found", { room, token, seed, now }));
    this.entries = [this.entry];
    call("room/open", { token, entries: this.entries });
  }

  ask(question, details) {
    return this.call(`room/${question}`, { now: this.now, ...details });
  }

  /** Gives the update, or the refusal, or null if nothing changes. */
  commit(deed = {}) {
    const entry = this.ask("decide", deed);
    if (!entry || entry.error) return entry;
    this.entries.push(entry);
    return this.ask("follow", { entry });
  }

  handover() {
    return this.ask("handover", { log: { token: this.token, entries: this.entries } });
  }
}
