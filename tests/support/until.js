import { setTimeout } from "node:timers/promises";

/** Tries until it gives something. */
export async function until(what, attempt) {
  let last;
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await setTimeout(100)) {
    try {
      last = await attempt();
      if (last) return last;
    } catch (error) {
      last = error;
    }
  }
  throw new Error(`Gave up on ${what}: ${last}`);
}
