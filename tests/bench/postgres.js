// The CPU cost of a move on two nodes and on their database. Linux only; docs/postgres.md has the command.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const BINARY = process.env.SIEMBRA_BIN ?? "target/release/siembra";
const DATABASE = process.env.SIEMBRA_TEST_POSTGRES;
const SECONDS = 8;
/** Rooms, and the mean pause before each move. With no pause, the next move follows the last update. */
const LOADS = [
  { rooms: 400, pauseMs: 2000 },
  { rooms: 400, pauseMs: 200 },
  { rooms: 400, pauseMs: 0 },
];

const sql = (query) => execFileSync("psql", ["-qAt", DATABASE, "-c", query], { encoding: "utf8" }).trim();

/** Microseconds of user and system time so far. The kernel counts in hundredths of a second. */
function cpu(pids) {
  let ticks = 0;
  for (const pid of pids) {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
    ticks += Number(fields[11]) + Number(fields[12]);
  }
  return ticks * 10_000;
}

async function startNode() {
  const flags = ["--listen", "127.0.0.1:0", "--database", DATABASE, "--no-rate-limit"];
  const child = spawn(BINARY, flags, { stdio: ["ignore", "pipe", "ignore"] });
  const [line] = await once(child.stdout, "data");
  return { child, address: String(line).match(/127\.0\.0\.1:\d+/)[0] };
}

async function post({ address }, path, body) {
  const response = await fetch(`http://${address}/api${path}`, { method: "POST", body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Plays one seat at random until `run.over`, with a rematch after each game. */
async function sit({ address }, id, token, side, run) {
  const socket = new WebSocket(`ws://${address}/api/rooms/${id}/ws`);
  const send = (message) => run.over || socket.send(JSON.stringify(message));
  socket.onmessage = async (event) => {
    const { type, code, state, move } = JSON.parse(event.data);
    if (type === "error") throw new Error(code);
    if (move?.side === side) run.moves += 1;
    if (state?.board.turn === side) {
      await run.begun;
      if (run.pauseMs > 0) await sleep(2 * run.pauseMs * Math.random());
      send({ type: "move", turn_id: state.turn_id, pit: state.legal[Math.floor(Math.random() * state.legal.length)] });
    } else if (state?.result && (side === "south") === (state.offer === null)) {
      send({ type: "offer", kind: "rematch" });
    }
  };
  await once(socket, "open");
  send({ type: "hello", token });
  return socket;
}

/** Each room has one player on each node, so that every move crosses the database. */
async function measure(nodes, { rooms, pauseMs }) {
  const run = { moves: 0, over: false, pauseMs };
  let begin;
  run.begun = new Promise((resolve) => {
    begin = resolve;
  });
  const sockets = [];
  for (let room = 0; room < rooms; room++) {
    const { id, token } = await post(nodes[0], "/rooms", { game: "kalah", options: { seeds: 6 } });
    const guest = await post(nodes[0], `/rooms/${id}/seats`, {});
    sockets.push(await sit(nodes[0], id, token, "south", run), await sit(nodes[1], id, guest.token, "north", run));
  }
  const lasting = "pid <> pg_backend_pid() AND backend_type <> 'autovacuum worker'";
  const pids = {
    nodes: nodes.map((node) => node.child.pid),
    database: sql(`SELECT pid FROM pg_stat_activity WHERE ${lasting}`).split("\n"),
  };
  const before = { nodes: cpu(pids.nodes), database: cpu(pids.database) };
  begin();
  await sleep(SECONDS * 1000);
  run.over = true;
  const each = (part) => Math.round((cpu(pids[part]) - before[part]) / run.moves);
  const rate = Math.round(run.moves / SECONDS);
  console.log(`${rate} moves/s: ${each("nodes")} µs a move on the nodes, ${each("database")} µs on the database`);
  for (const socket of sockets) socket.close();
}

sql("ALTER SYSTEM SET fsync = on");
sql("SELECT pg_reload_conf()");
for (const load of LOADS) {
  const nodes = [await startNode(), await startNode()];
  try {
    await measure(nodes, load);
  } finally {
    for (const { child } of nodes) child.kill();
    await Promise.all(nodes.map(({ child }) => once(child, "exit")));
  }
}
console.log(`${sql("SELECT pg_total_relation_size('events') / count(*) FROM events")} bytes stored a change`);
