// A room that the module has run, moved to the server.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { newToken, Player, send } from "../support/players.js";
import { createDatabase } from "../support/postgres.js";
import { Server } from "../support/server.js";
import { chanceFrom, DeviceRoom, pick, randomOptions, startModule } from "./module.js";

const { call } = startModule();
const DAY = 86_400_000;

const REMATCHES = [
  undefined,
  { game: "oware", clock: { days: 2 }, first: "random" },
  { game: "avalanche", options: { start: "random" }, head_start: { side: "north", seeds: 12 } },
  { clock: null, head_start: null, first: "south" },
];

const newRoom = (room, now = Date.now(), seed = 1) => new DeviceRoom(call, room, { token: newToken(), seed, now });
const handOver = (server, request) => send(server, "POST", "handovers", request);
const get = async (server, path) => (await fetch(`${server.url}/api/rooms/${path}`)).json();

/** Does some of everything, a second or so apart. */
function playAbout(room, chance, count) {
  for (let done = 0; done < count; done++) {
    room.now += Math.floor(chance() * 2000);
    room.commit();
    const [{ turn }, { turn_id, legal, status }] = [room.ask("due"), room.ask("state")];
    const offers = ["takeback", "takeback", "count", "draw"].map((kind) => ({ type: "offer", kind }));
    const rare = [...offers, { type: "resign" }, { type: "name", side: "south", name: `நான் ${done}` }];
    if (chance() < 0.08) room.commit({ message: pick(chance, rare) });
    else if (status === "finished")
      room.commit({ message: { type: "offer", kind: "rematch", setup: pick(chance, REMATCHES) } });
    else if (turn) room.commit({ choice: call("choose", { turn, seed: done }) });
    else room.commit({ message: { type: "move", turn_id, pit: pick(chance, legal) } });
  }
}

async function assertWhole(server, room) {
  const [{ keep_days, moved_at, clock, ...theirs }, ours] = [await server.state(room.id), room.ask("state")];
  assert.deepEqual({ ...ours, ...theirs }, ours);
  assert.ok(Math.abs(Date.now() - moved_at - (room.now - ours.moved_at)) < 10_000, "its age is kept");
  assert.equal(clock?.running, ours.clock?.running);
  for (const side of clock ? ["south", "north"] : []) {
    const charged = ours.clock.left_ms[side] - clock.left_ms[side];
    assert.ok(side === clock.running ? charged >= 0 && charged < 10_000 : charged === 0, `${side} lost ${charged} ms`);
  }
  for (let game_number = 1; game_number <= ours.game_number; game_number++) {
    const query = { game_number };
    assert.deepEqual(await get(server, `${room.id}/moves?game_number=${game_number}`), room.ask("moves", { query }));
  }
}

for (const store of ["SQLite", "PostgreSQL"]) {
  describe(store, () => {
    const start = (t) =>
      new Server({ database: store === "PostgreSQL" ? createDatabase().url : undefined }).startFor(t);

    test("random rooms of every game arrive whole, whatever the device's date", async (t) => {
      const [server, chance] = [await start(t), chanceFrom(7)];
      for (const [seed, game] of [...call("games").games, ...call("games").games].entries()) {
        const settings = {
          game: game.name,
          options: randomOptions(chance, call, game),
          clock: pick(chance, [undefined, { minutes: 0.3, increment: 0.25 }, { minutes: 7 }]),
          ...(seed % 3 ? { mode: "computer", strength: 3, side: pick(chance, ["south", "north"]) } : { mode: "local" }),
          ...(seed % 4 === 1 && { head_start: { side: "south", seeds: 1 + (seed % 12) } }),
          ...(seed % 5 === 0 && { moves: [0] }),
        };
        const room = newRoom(settings, Date.now() + pick(chance, [-400 * DAY, 0, 400 * DAY]), seed);
        playAbout(room, chance, 120);
        // Or else a flag could fall while the two are compared.
        if (room.ask("state").clock?.minutes < 1) room.now += 60_000;
        room.commit();
        const made = await handOver(server, room.handover());
        assert.deepEqual([made.status, made.id, made.watch_id], [201, room.id, room.watch_id], made.error?.message);
        await assertWhole(server, room);
      }
    });

    test("a second try adds what is new, and never undoes what was played on the server", async (t) => {
      const [server, chance, room] = [await start(t), chanceFrom(3), newRoom({ game: "oware", mode: "local" })];
      const first = room.handover();
      await handOver(server, first);
      await server.state(room.id);
      playAbout(room, chance, 5);
      const answers = await Promise.all([0, 1, 2].map(() => handOver(server, room.handover())));
      assert.ok(answers.every(({ status, error }) => status === 201 || error.code === "busy"));
      assert.equal((await handOver(server, room.handover())).status, 201);
      await assertWhole(server, room);

      const { legal, turn_id } = room.ask("state");
      const state = await new Player(server, room.id, room.token).move(legal[0]);
      assert.equal((await handOver(server, first)).status, 201);
      room.commit({ message: { type: "move", turn_id, pit: legal[1] } });
      assert.equal((await handOver(server, room.handover())).error.code, "not_allowed");
      assert.deepEqual(await server.state(room.id), state);
    });
  });
}

test("a room that could not have been played is refused with the cause, and nothing is stored", async (t) => {
  const [server, room] = [await new Server().startFor(t), newRoom({ game: "kalah", mode: "local", first: "south" })];
  room.commit({ message: { type: "move", turn_id: 0, pit: 2 } });
  const request = room.handover();
  const [move] = request.changes;
  const wrongs = [
    [{ changes: [move, move] }, /changes\[1\]: south cannot sow/],
    [{ changes: [{ ...move, pit: null }] }, /pit does not suit/],
    [{ changes: [{ at: 0, type: "flag" }] }, /changes nothing/],
    [{ changes: [] }, /do not lead to this board/],
    [{ changes: Array(20_001).fill(move) }, /at most 20000 changes/],
    [{ room: { ...request.room, mode: "online" } }, /only a local or a computer room/],
    [{ token: "short" }, /hex digits/],
  ];
  for (const [wrong, cause] of wrongs) {
    const { status, error } = await handOver(server, { ...request, ...wrong });
    assert.equal(status, 400);
    assert.match(error.message, cause);
  }
  assert.equal((await server.state(room.id)).error.code, "room_not_found");

  const wild = { made_at: -(2 ** 62), sent_at: 2 ** 62, changes: [{ ...move, at: 2 ** 62 + 2 ** 61 }] };
  assert.equal((await handOver(server, { ...request, ...wild })).status, 201);
  assert.ok((await server.state(room.id)).moved_at <= Date.now());
});

test("rematches are dealt afresh even if the time keeps step with the version", () => {
  const room = newRoom({ game: "kalah", mode: "local", options: { start: "random" } }, 2 ** 40 + 1);
  const rows = new Set();
  for (let games = 0; games < 6; games++) {
    for (const kind of ["count", "rematch"]) {
      room.now += 1;
      room.commit({ message: { type: "offer", kind } });
    }
    rows.add(room.ask("state").board.pits.south.join());
  }
  assert.equal(rows.size, 6);
});

test("the server draws the same openers by lot as the device did", async (t) => {
  const [server, room] = [await new Server().startFor(t), newRoom({ game: "kalah", mode: "local" }, 2 ** 40)];
  const openers = new Set();
  for (let games = 0; games < 20; games++) {
    room.now += 1;
    room.commit({ message: { type: "resign" } });
    room.commit({ message: { type: "offer", kind: "rematch", setup: { first: "random" } } });
    openers.add(room.ask("state").board.turn);
  }
  assert.equal(openers.size, 2);
  assert.equal((await handOver(server, room.handover())).status, 201);
  await assertWhole(server, room);
});
