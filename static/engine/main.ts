// A worker that runs the module. The page has two: one answers at once, and the other thinks.

import { Refusal } from "../net/refusal.ts";
import type { Call, Reply, Turn } from "./calls.ts";
import { call, load, newSeed } from "./module.ts";
import { found, handover, question, remove, step, tidy } from "./rooms.ts";

/** The calls that are more than one of the module's. */
const OWN: Record<string, (body: never) => unknown> = {
  load,
  found,
  step,
  question,
  handover,
  remove,
  tidy,
  choose: (turn: Turn) => call("choose", { turn, seed: newSeed() }),
  // It heeds a byte order mark, as the server does.
  records: (file: Blob) => call("records", new FileReaderSync().readAsText(file, "utf-8")),
};

async function replyTo({ serial, name, body }: Call): Promise<Reply> {
  try {
    return { serial, answer: await (name in OWN ? OWN[name](body as never) : call(name, body)) };
  } catch (error) {
    return {
      serial,
      error: error instanceof Refusal ? error.fault : { code: "engine_failed", message: String(error) },
    };
  }
}

/** One at a time, since the module holds one room. */
let line = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Call>) => {
  line = line.then(async () => self.postMessage(await replyTo(data)));
};
