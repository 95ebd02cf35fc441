// Calls the WebAssembly module that is built from table/wasm.

import { Refusal } from "../net/refusal.ts";

interface Exports {
  memory: WebAssembly.Memory;
  prepare(length: number): void;
  address(): number;
  call(nameLength: number): number;
}

let module: WebAssembly.Module;
let running: Exports;

function instantiate(): void {
  const page = { now: (): number => performance.now() };
  running = new WebAssembly.Instance(module, { page }).exports as unknown as Exports;
}

/** Each worker compiles it. A compiled module could not pass through the page, whose policy allows no WebAssembly. */
export async function load(bytes: ArrayBuffer): Promise<void> {
  module = await WebAssembly.compile(bytes);
  instantiate();
}

/** A text goes as it is, and all else as JSON. */
export function call<Answer>(name: string, body: unknown = {}): Answer {
  const encoder = new TextEncoder();
  const bytes = encoder.encode(name + (typeof body === "string" ? body : JSON.stringify(body)));
  // Any call may grow the memory, and so replace its buffer.
  const view = (length: number): Uint8Array => {
    const address = running.address();
    return new Uint8Array(running.memory.buffer, address, length);
  };
  let text: string;
  try {
    running.prepare(bytes.length);
    view(bytes.length).set(bytes);
    text = new TextDecoder().decode(view(running.call(encoder.encode(name).length)));
  } catch (error) {
    // It stopped halfway, as when the browser refuses it memory, and nothing in it can be trusted.
    instantiate();
    throw error;
  }
  const { answer, error } = JSON.parse(text);
  if (error) throw new Refusal(error);
  return answer;
}

/** 48 random bits, which JSON carries exactly. */
export const newSeed = (): number => Math.floor(Math.random() * 2 ** 48);
