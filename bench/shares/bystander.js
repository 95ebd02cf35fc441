// Plays from an address of its own, on a thread of its own. Each message is answered with the times of the moves since the last.

import { setTimeout } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { Address } from "../../tests/shares/address.js";

const PACE_MS = 20;

const move = await new Address(workerData, "127.0.0.1").game();
const times = [await move()];
parentPort.on("message", () => parentPort.postMessage(times.splice(0)));
for (;;) {
  await setTimeout(PACE_MS);
  times.push(await move());
}
