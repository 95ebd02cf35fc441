// The module and the server give the same answers.

import assert from "node:assert/strict";
import { on, once } from "node:events";
import { after, before, test } from "node:test";
import WebSocket from "ws";
import { newToken } from "../support/players.js";
import { list, read } from "../support/repository.js";
import { Server } from "../support/server.js";
import { chanceFrom, DeviceRoom, pick, randomOptions, startModule } from "./module.js";

const server = new Server();
const { call } = startModule();
const { games } = call("games");
before(() => server.start());
after(() => server.remove());

/** Gives the answer, once the two have been seen to agree on it. */
async function agreed(path, body) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const theirs = await (await fetch(`${server.url}/api/${path}`, body && { method: "POST", body: text })).json();
  assert.deepEqual(call(path, body), theirs, `${path} ${text}`);
  return theirs;
}

const vectorsIn = (file) => read(`core/tests/vectors/${file}`).trim().split("\n").map(JSON.parse);

test("on the list of games", () => agreed("games"));

for (const file of list("core/tests/vectors").filter((name) => name.endsWith(".jsonl") && !name.includes("solved"))) {
  test(`on every vector in ${file}`, async () => {
    for (const { game, options, position, first, moves, board } of vectorsIn(file)) {
      const start = position ?? { ...call("play", { game, options, moves: [] }).board, turn: first };
      const line = { game, options, position: start, moves: [...moves].map(Number) };
      const { plies } = await agreed("play", { ...line, from: Math.max(0, moves.length - 8), actions: true });
      assert.deepEqual(plies.at(-1).board, board);
    }
  });
}

test("on the margin of every move in the solved positions that a short search proves", (t) => {
  // By this clock a second is about 100,000 positions.
  let time = 0;
  const brief = startModule(() => time++ * 2.5);
  let proofs = 0;
  for (const { position, margins } of vectorsIn("kalah-solved.jsonl")) {
    const proven = brief.call("analysis", { game: "kalah", position }).moves.filter((move) => move.proven);
    for (const { pit, margin } of proven) assert.equal(margin, margins[pit]);
    proofs += proven.length;
  }
  t.diagnostic(`${proofs} moves`);
  assert.ok(proofs > 150);
});

test("on puzzles, and on right and wrong tries at them", async () => {
  await agreed("puzzles/kalah-0");
  for (const id of ["2026-12-31", ...games.flatMap(({ name }) => [`${name}-1`, `${name}-40`])]) {
    const { legal } = await agreed(`puzzles/${id}`);
    for (const pit of legal) await agreed(`puzzles/${id}/moves`, { moves: [pit] });
  }
});

test("on records and on mistakes", async () => {
  for (const file of list("fuzz/seeds/record")) await agreed("records", read(`fuzz/seeds/record/${file}`));
  await agreed("records", "Awalé\n1. F f 3. B c");
  for (const wrong of [{ game: "chess" }, { options: { seeds: 40 } }, { moves: [2, 2] }, { position: { pits: 3 } }]) {
    assert.ok((await agreed("play", { game: "kalah", moves: [], ...wrong })).error);
  }
  assert.ok((await agreed("records", "[Variant Kalah] 1. C C")).error);
});

/** Resolves to a function that sends a message and gives the server's answer. */
async function sitAt(t, { id, token }) {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/api/rooms/${id}/ws`);
  t.after(() => socket.terminate());
  await once(socket, "open");
  const heard = on(socket, "message");
  async function say(message) {
    socket.send(JSON.stringify(message));
    for (;;) {
      const answer = JSON.parse((await heard.next()).value[0]);
      if (answer.type !== "presence") return answer;
    }
  }
  await say({ type: "hello", token });
  return say;
}

function randomMessage(chance, { turn_id, legal, claimable, swappable }) {
  if (chance() < 0.03)
    return pick(chance, [
      { type: "offer", kind: "takeback" },
      { type: "move", turn_id, pit: 8 },
    ]);
  const moves = [
    ...legal.map((pit) => ({ type: "move", pit })),
    ...claimable.map((pit) => ({ type: "claim", pit })),
    ...(swappable ? [{ type: "swap" }] : []),
  ];
  return { turn_id, ...pick(chance, moves) };
}

/** Without what depends on where and when the room is. */
const placeless = ({ state: { watch_id, keep_days, moved_at, ...state }, ...update }) => ({ ...update, state });

for (const [seed, game] of games.entries()) {
  test(`on every update of random games of ${game.name}, which the page can also foresee`, async (t) => {
    const chance = chanceFrom(seed);
    for (let count = 0; count < 4; count++) {
      const options = randomOptions(chance, call, game);
      const made = await server.createRoom({ game: game.name, options, mode: "local" });
      const [say, { board: position }] = [await sitAt(t, made), await server.state(made.id)];
      const start = { game: game.name, options, position };
      const room = new DeviceRoom(call, { ...start, mode: "local" }, { token: newToken(), seed, now: Date.now() });
      for (
        let state = room.ask("state");
        state.status === "playing" && state.version < 300;
        state = room.ask("state")
      ) {
        const message = randomMessage(chance, state);
        const exact = call("outcomes", { ...start, moves: room.ask("moves").moves });
        const rough = call("outcomes", { ...start, position: state.board });
        const [ours, theirs] = [room.commit({ message }), await say(message)];
        if (theirs.type === "error") {
          assert.deepEqual({ type: "error", ...ours.error }, theirs);
          continue;
        }
        assert.deepEqual(placeless(ours), placeless(theirs));
        if (!theirs.move) continue;
        const { type, state: next, ...movement } = theirs;
        const isIt = ({ move }) => move.kind === movement.move.kind && move.pit === movement.move.pit;
        assert.deepEqual(exact.find(isIt), { ...movement, board: next.board });
        const sowing = ({ steps }) => steps.filter((step) => ["lift", "sow", "capture"].includes(step.type));
        if (message.type === "move") assert.deepEqual(sowing(rough.find(isIt)), sowing(movement));
      }
    }
  });
}
