// How the module searches, on clocks that the tests control.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { newToken } from "../support/players.js";
import { inRepository, read } from "../support/repository.js";
import { BYTES, DeviceRoom, startModule } from "./module.js";

/** Has Hard open a game on a device whose clock gains `step` ms whenever it is read, and gives the time that it took. */
function timeOfHardsMove(step) {
  let time = 0;
  const { call } = startModule(() => {
    time += step;
    return time;
  });
  const order = { game: "kalah", mode: "computer", level: "hard", first: "north", options: { seeds: 6 } };
  const room = new DeviceRoom(call, order, { token: newToken(), seed: 1, now: 0 });
  const choice = call("choose", { turn: room.ask("due").turn, seed: 1 });
  assert.equal(room.commit({ choice }).move.side, "north");
  return time;
}

test("Hard thinks for a second on a quick device, for longer on a slow one, and never for over three", () => {
  const [quick, slow, slowest] = [0.04, 0.1, 10].map(timeOfHardsMove);
  assert.ok(quick >= 1000 && quick < 1001, `${quick}`);
  assert.ok(slow > 1500 && slow < 2500, `${slow}`);
  assert.ok(slowest > 2500 && slowest < 3000, `${slowest}`);
});

test("its memory stays within 64 MiB through searches in every game", () => {
  let time = 0;
  const { call, memory } = startModule(() => time++ * 10);
  for (let round = 0; round < 3; round++) {
    for (const { name: game } of call("games").games) {
      assert.ok(call("analysis", { game }).depth > 2);
      assert.equal(call("review", { game, moves: [0] }).total, 1);
    }
  }
  assert.ok(memory.buffer.byteLength <= 64 << 20, `${memory.buffer.byteLength >> 20} MiB`);
});

test("no call can stop it", () => {
  const { call } = startModule();
  const names = read("table/wasm/src/lib.rs").match(/(?<=^ +\[")\w+(?="\] =>)/gm);
  assert.ok(names.length > 5);
  for (const name of [...names.filter((one) => one !== "games"), "", "ü", "room/found", "room/open", "room/state"]) {
    for (const body of ["", "[]", "{}", "[".repeat(100_000)]) assert.ok(call(name, body).error, `${name} ${body}`);
  }
});

test("a log with something that this module does not know is refused, and not played on", () => {
  const { call } = startModule();
  const { token, entry } = new DeviceRoom(
    call,
    { game: "kalah", mode: "local" },
    { token: newToken(), seed: 1, now: 0 },
  );
  const json = entry.json.replace('"board":', '"wind":3,"board":');
  assert.match(call("room/open", { token, entries: [{ at: 0, json }] }).error.message, /wind/);
  assert.equal(call("room/state", { now: 0 }).error.code, "room_not_found");
});

test("its download is at most 350 KB, and it names no machine", () => {
  assert.ok(statSync(inRepository("dist/engine.wasm.br")).size <= 350_000);
  assert.doesNotMatch(BYTES.toString("latin1"), /\/(home|root|Users)\/|\.cargo|registry/);
});
