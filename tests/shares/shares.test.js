// While one address takes all that it can, the server stays small and another address is served.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:http2";
import { describe, test } from "node:test";
import { startService } from "../support/push-service.js";
import { BINARY } from "../support/server.js";
import { times } from "./address.js";
import * as greedy from "./greedy.js";
import { MeasuredServer } from "./measured-server.js";

const MIB = 1024;
const RECORD = `[Variant "Kalah"]\n{${" ".repeat(100_000)}}\n1. C F b`;

async function start(t, options) {
  const server = await new MeasuredServer(options).startFor(t);
  return [server, server.newAddress(), server.newAddress()];
}

/** A page, a move, an upload and a download. */
async function expectService(address, download) {
  await address.must("GET", "/");
  await (await address.game())();
  assert.equal((await address.must("POST", "/api/records", RECORD)).moves.length, 3);
  await address.must("GET", download ?? "/api/openapi.json");
}

describe("shares", { concurrency: 2 }, () => {
  test("a service that never answers holds up no other service, and no other address", async (t) => {
    const services = [await startService(), await startService()];
    t.after(() => services.map((service) => service.close()));
    const [, one, other] = await start(t, { flags: services.flatMap(({ origin }) => ["--push-origin", origin]) });
    const inboxes = [services[0].inbox(), services[1].inbox()];
    const calls = [await greedy.causeAlerts(other, [inboxes[0]]), await greedy.causeAlerts(one, [inboxes[1]])];
    const flooded = await greedy.floodAlerts(one, services[0], "never");
    await Promise.all(calls.map((call) => call()));
    await Promise.all(inboxes.map((inbox) => inbox.request()));
    const tried = flooded.filter(({ requests }) => requests.length > 0).length;
    assert(tried < flooded.length / 2, `they waited behind ${tried} others`);
  });

  test("the alerts of a round keep to the share of whoever started it", async (t) => {
    const service = await startService();
    t.after(() => service.close());
    const [, one, other] = await start(t, { flags: ["--push-origin", service.origin] });
    const { path, post, players } = await greedy.tournament(one, 256);
    const subscribe = async ({ token }) => {
      const inbox = service.inbox("never");
      await one.must("POST", `${path}/alerts`, { token, subscription: inbox.subscription });
      return inbox;
    };
    const [flooded, inbox] = [await Promise.all(players.map(subscribe)), service.inbox()];
    const call = await greedy.causeAlerts(other, [inbox]);
    await post("rounds", { round: 1 });
    await call();
    await inbox.request();
    const tried = flooded.filter(({ requests }) => requests.length > 0).length;
    assert(tried <= 128, `it waited behind ${tried} others`);
  });

  test("uploads that wait their turn on one HTTP/2 connection do not stall those that have it", async (t) => {
    const [server, { options }] = await start(t, { isSecure: true });
    const session = connect(`https://localhost:${server.port}`, options);
    t.after(() => session.destroy());
    await once(session, "remoteSettings");
    const upload = async () => {
      const request = session.request({ ":method": "POST", ":path": "/api/records" });
      return (await once(request.resume().end(RECORD.padEnd(500_000)), "response"))[0][":status"];
    };
    assert.deepEqual(await times(12, upload), Array(12).fill(200));
  });

  test("long lines of chat have a rate, which moves do not meet", async (t) => {
    const [, one] = await start(t);
    const text = [...greedy.longestName().repeat(7)].slice(0, 200 * 12).join("");
    const chat = async () => {
      const { id, token } = await one.must("POST", "/api/rooms", { game: "kalah" });
      await one.must("POST", `/api/rooms/${id}/seats`, {});
      const socket = await one.join(`/api/rooms/${id}`, token);
      for (let line = 0; line < 200; line++) {
        socket.say({ type: "chat", text });
        await socket.next("chat");
      }
    };
    await times(2, chat);
    await assert.rejects(chat(), /long messages/);
    await (await one.game())();
  });

  test("500 HTTP/2 connections that read nothing take under 50 MiB", async (t) => {
    const [server, one, other] = await start(t, { isSecure: true });
    const { path } = await greedy.tournament(server.newAddress(), 64, greedy.longestName);
    await expectService(other, path);
    const script = (await other.must("GET", "/")).bytes.toString().match(/static\/[\w/.-]+\.js/)[0];
    const paths = ["/", `/${script}`, "/api/games", "/api/openapi.json", path];
    const { peak } = await server.growth(() => greedy.leaveHttp2Unread(one, 500, paths));
    t.diagnostic(`${peak} KiB`);
    assert(peak < 50 * MIB, `${peak} KiB`);
    await expectService(other, path);
  });

  test("400 uploads that stall and 400 downloads that are not read leave others their turn", async (t) => {
    const [server, one, other] = await start(t);
    const { path } = await greedy.tournament(server.newAddress(), 256, greedy.longestName);
    await expectService(other, path);
    const { peak } = await server.growth(async () => {
      await greedy.stallUploads(one, 400);
      await greedy.queueDownloads(one, 400, path);
    });
    t.diagnostic(`${peak} KiB`);
    assert(peak < 50 * MIB, `${peak} KiB`);
    await times(10, () => expectService(other, path));
  });

  test("a socket on the wall holds under 32 KiB, and gets a state of over 1 MiB", async (t) => {
    // Otherwise the allocator keeps some of the welcomes for a while, which hides what the sockets hold.
    const [server, one, other] = await start(t, { command: ["env", "MIMALLOC_PURGE_DELAY=0", BINARY] });
    const { path, post, add, players } = await greedy.tournament(other, 256, greedy.longestName);
    for (let round = 1; round <= 2; round++) {
      assert.equal((await post("rounds", { round })).status, 200);
      const leavers = players.splice(0, 256);
      for (const { player } of leavers) await post("changes", { change: { type: "remove", player } });
      players.push(...(await times(256, add)));
    }
    const [size] = await greedy.watchWall(one, 100, path);
    assert(size > 1 << 20, `${size} bytes`);
    const { held } = await server.growth(() => greedy.watchWall(one, 300, path));
    t.diagnostic(`${held / 300} KiB each`);
    assert(held / 300 < 32, `${held / 300} KiB each`);
  });

  test("a tournament's rooms count as any others", async (t) => {
    const [, one, other] = await start(t);
    const began = performance.now();
    const { rooms, error } = await greedy.makeRoomsByTournaments(one);
    assert.equal(error.code, "rate_limited");
    assert(rooms >= 512 && rooms <= 600 + (performance.now() - began) / 500, `${rooms} rooms`);
    assert.equal((await (await greedy.tournament(other, 256)).post("rounds", { round: 1 })).status, 200);
  });

  test("joining and leaving closes a tournament only to the address that does it", async (t) => {
    const [server, one, other] = await start(t);
    const { path } = await greedy.tournament(server.newAddress(), 0);
    assert.equal(await greedy.joinAndLeave(one, path), 400);
    await times(256, (at) => other.must("POST", `${path}/players`, { name: `Pupil ${at}` }));
  });

  test("copies of games, and the engine's queue, keep room for others", async (t) => {
    const [, one, other] = await start(t);
    const keep = (address) =>
      address.ask("PUT", `/api/transfers/${randomBytes(32).toString("hex")}`, { sealed: "AA==" });
    const refusals = (await times(700, () => keep(one))).filter(({ status }) => status !== 201);
    assert.deepEqual([...new Set(refusals.map(({ error }) => error.code))], ["rate_limited"]);
    assert.equal((await keep(other)).status, 201);

    let answered = 0;
    const review = () => one.ask("POST", "/api/review", { game: "oware", moves: [0, 1, 2, 3], move_ms: 300 });
    const reviews = Array.from({ length: 300 }, () =>
      review().then(
        () => answered++,
        () => {},
      ),
    );
    await Promise.race(reviews);
    await other.must("POST", "/api/analysis", { game: "kalah" });
    assert(answered < reviews.length, "it waited behind them all");
  });

  test("a school of 300 behind one address meets no limit", async (t) => {
    const [server, school] = await start(t, { isSecure: true });
    const files = (await school.must("GET", "/")).bytes.toString().match(/static\/[\w/.-]+\.(json|js|css)/g);
    const { path, code, post } = await greedy.tournament(school, 0);
    const pupils = await times(300, async (at) => {
      const own = school.withOwnConnections();
      await own.must("GET", "/", undefined, { "accept-encoding": "gzip" });
      for (const file of files) await own.must("GET", `/${file}`, undefined, { "accept-encoding": "gzip" });
      await (await own.game())();
      await own.must("GET", `/api/tournament-codes/${code}`);
      const { token } = at < 256 ? await own.must("POST", `${path}/players`, { name: `Pupil ${at}` }) : {};
      await (await own.join(path, token)).stopListening();
      return { own, token };
    });
    assert.equal((await post("rounds", { round: 1 })).status, 200);
    await times(300, async (at) => {
      const { own, token } = pupils[at];
      await own.must("GET", path);
      if (!token) return;
      const { room } = await own.must("POST", `${path}/game`, { token });
      await own.join(`/api/rooms/${room}`, token);
    });
    for (const { own } of pupils) await own.must("POST", "/api/records", RECORD);
    assert.doesNotMatch(server.log, /WARN|ERROR/);
  });
});
