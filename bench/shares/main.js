// What one address can cost the others under the default limits. Prints each figure's cases, as JSON:
//   node bench/shares/main.js FOLDER target/tuned/siembra

import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { times } from "../../tests/shares/address.js";
import * as greedy from "../../tests/shares/greedy.js";
import { MeasuredServer } from "../../tests/shares/measured-server.js";
import { startService } from "../../tests/support/push-service.js";

const [folder, ...command] = process.argv.slice(2);
const figures = {};
const service = await startService();

function report(figure, name, value) {
  figures[figure] = { ...figures[figure], [name]: value };
}

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The median of the bystander's moves while `load` runs, or of its next 50 if that is longer. */
async function moveMs(bystander, load) {
  const take = async () => {
    bystander.postMessage(null);
    return (await once(bystander, "message"))[0];
  };
  await take();
  await load?.();
  const moves = await take();
  while (moves.length < 50) moves.push(...(await setTimeout(100).then(take)));
  return moves.sort((a, b) => a - b)[moves.length >> 1];
}

const wall = (name, names) => async (server, one, other) => {
  const { path, post } = await greedy.tournament(other, 256, names);
  await post("rounds", { round: 1 });
  return async () => {
    const { held } = await server.growth(() => greedy.watchWall(one, 2000, path));
    report("kib_per_wall_socket", name, held / 2000);
  };
};

/** Each sets a server up, and returns the load. */
const CASES = {
  async unread_http2(server, one, other) {
    const { path } = await greedy.tournament(other, 256, greedy.longestName);
    const paths = ["/", "/api/games", "/api/openapi.json", path];
    return async () => {
      const { peak } = await server.growth(() => greedy.leaveHttp2Unread(one, 2000, paths));
      report("mib_for_one_address", "unread_http2", peak / 1024);
    };
  },
  stalled_uploads: (server, one, other) => async () => {
    const { peak } = await server.growth(() => greedy.stallUploads(one, 400));
    report("mib_for_one_address", "stalled_uploads", peak / 1024);
    const record = `[Variant "Kalah"] {${" ".repeat(100_000)}} 1. C`;
    report("ms_for_a_bystander", "upload", await timed(() => other.must("POST", "/api/records", record)));
  },
  async queued_downloads(server, one, other) {
    const { path } = await greedy.tournament(other, 256, greedy.longestName);
    return async () => {
      const { peak } = await server.growth(() => greedy.queueDownloads(one, 400, path));
      report("mib_for_one_address", "queued_downloads", peak / 1024);
      report("ms_for_a_bystander", "download", await timed(() => other.must("GET", path)));
    };
  },
  dear_records: (server, one) => async () => {
    for (const kib of [128, 512]) {
      const costs = [];
      for (const record of greedy.dearRecords(kib << 10)) {
        const before = server.cpuMs();
        await times(10, () => one.ask("POST", "/api/records", record));
        costs.push((server.cpuMs() - before) / 10);
      }
      report("cpu_ms_for_the_dearest_record", `${kib}_kib`, Math.max(...costs));
    }
  },
  wall: wall("usual_names"),
  wall_of_long_names: wall("longest_names", greedy.longestName),
  tournament_rooms: (_, one) => async () => {
    report("most_for_one_address", "rooms_by_tournaments", (await greedy.makeRoomsByTournaments(one)).rooms);
  },
  async joins(_, one, other) {
    const { path } = await greedy.tournament(other, 0);
    return async () => report("most_for_one_address", "joins", await greedy.joinAndLeave(one, path));
  },
  async failing_alerts(_, one, other) {
    const inbox = service.inbox();
    const call = await greedy.causeAlerts(other, [inbox]);
    return async () => {
      await greedy.floodAlerts(one, service, "never");
      await call();
      // The server first gives the player ten seconds to see it.
      report("ms_for_a_bystander", "alert", (await timed(() => inbox.request())) - 10_000);
    };
  },
};

for (const [name, prepare] of Object.entries(CASES)) {
  const flags = ["--push-origin", service.origin];
  const server = new MeasuredServer({ isSecure: name === "unread_http2", flags, command, parent: folder });
  await server.start();
  const bystander = new Worker(new URL("bystander.js", import.meta.url), {
    workerData: { port: server.port, ca: server.ca },
  });
  try {
    const load = await prepare(server, server.newAddress(), server.newAddress());
    const quiet = await moveMs(bystander);
    report("times_slower_beside", name, (await moveMs(bystander, load)) / quiet);
  } finally {
    await bystander.terminate();
    await server.remove();
  }
}
service.close();
console.log(JSON.stringify(figures));
