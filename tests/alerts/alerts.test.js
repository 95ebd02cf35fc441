// Each test waits out the server's ten seconds, so they all run at once.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, describe, test } from "node:test";
import { newToken, Player, send, table, waitingRoom } from "../support/players.js";
import { createDatabase } from "../support/postgres.js";
import { startService } from "../support/push-service.js";
import { BINARY, Server } from "../support/server.js";
import { until } from "../support/until.js";

const service = await startService();
const [servers, databases] = [[], []];

async function start(database, ...flags) {
  const server = new Server({ database, flags: ["--push-origin", service.origin, ...flags] });
  servers.push(server);
  await server.start();
  return server;
}

const postgres = () => databases[databases.push(createDatabase()) - 1];
const pushKey = async (server) => (await send(server, "GET", "server")).push_key;

/** Waits for an alert whose cause comes after all else, by when any earlier one would have come too. */
async function laterAlert(server) {
  const { south, north } = await table(server);
  const inbox = await north.subscribe(service.inbox(500));
  await south.move();
  await inbox.request(1);
}

describe("alerts", { concurrency: true }, () => {
  after(async () => {
    for (const server of servers) await server.remove();
    for (const database of databases) database.drop();
    service.close();
  });

  for (const store of ["SQLite", "PostgreSQL"]) {
    describe(`on ${store}`, { concurrency: true }, () => {
      const database = () => (store === "SQLite" ? undefined : postgres().url);
      let server;
      before(async () => {
        server = await start(database(), "--public-url", "https://play.example.org/mancala");
      });

      test("a player who is away is told that their tournament game has begun", async () => {
        const cup = await send(server, "POST", "tournaments", { game: "kalah" });
        const post = (route, body) => send(server, "POST", `tournaments/${cup.id}/${route}`, body);
        const inboxes = [service.inbox(), service.inbox()];
        for (const { subscription } of inboxes) {
          const { token } = await post("players", { name: "Ana" });
          assert.equal((await post("alerts", { token, subscription })).status, 201);
        }
        await post("rounds", { token: cup.token, round: 1 });
        for (const inbox of inboxes) {
          const { body, tournament } = (await inbox.request()).alert;
          assert.deepEqual([body, tournament], ["Your tournament game has begun.", cup.watch_id]);
        }
      });

      test("a player is told of the next tournament, and of their game there, without having opened it", async () => {
        const cup = await send(server, "POST", "tournaments", { game: "kalah", name: "Club" });
        const post = ({ id }, route, body) =>
          send(server, "POST", `tournaments/${id}/${route}`, { token: cup.token, ...body });
        const [inbox, token] = [service.inbox(), newToken()];
        await post(cup, "players", { name: "Ana", token });
        await post(cup, "players", { name: "Bo", token: newToken() });
        await post(cup, "alerts", { token, subscription: inbox.subscription });
        await post(cup, "changes", { change: { type: "finish" } });
        const [next] = [await post(cup, "next"), await post(cup, "next")];
        const { kind, title, tournament } = (await inbox.request()).alert;
        assert.deepEqual([kind, title, tournament], ["next_tournament", "Kalah · Club", next.watch_id]);
        await post(next, "rounds", { round: 1 });
        assert.equal((await inbox.request(1)).alert.body, "Your tournament game has begun.");
      });

      test("a turn is told in the receiver's language, signed, and with no secret", async () => {
        const { id, watch_id, south, north } = await table(server);
        const [own, inbox] = [await south.subscribe(service.inbox()), await north.subscribe(service.inbox(), "en")];
        await north.subscribe(inbox, "es-MX");
        await south.move();
        await south.say({ type: "chat", text: "between us" });
        const { alert, text, key, claims, headers } = await inbox.request();
        assert.deepEqual([alert.kind, alert.watch_id], ["turn", watch_id]);
        assert.deepEqual([alert.title, alert.body], ["Kalah · South", "Es tu turno."]);
        for (const secret of [id, north.token, "between us"]) assert(!text.includes(secret));
        assert.deepEqual([key, claims.sub], [await pushKey(server), "https://play.example.org"]);
        assert(claims.exp < Date.now() / 1000 + 86_400);
        assert.deepEqual([headers.ttl, headers.urgency, headers.topic.length], ["604800", "high", 24]);
        await laterAlert(server);
        assert.deepEqual([own.requests.length, inbox.requests.length], [0, 1]);
      });

      const causes = {
        offer: ({ south }) => south.say({ type: "offer", kind: "draw" }),
        finished: ({ south }) => south.say({ type: "resign" }),
        seat_request: ({ id }) =>
          send(server, "POST", `rooms/${id}/seat-requests`, { side: "south", token: newToken() }),
      };
      for (const [kind, cause] of Object.entries(causes)) {
        test(`${kind} is told`, async () => {
          const room = await table(server);
          const inbox = await room.north.subscribe(service.inbox());
          await cause(room);
          assert.equal(await inbox.kind(), kind);
        });
      }

      test("the maker is told that a friend sat down", async () => {
        const { south, sit } = await waitingRoom(server);
        const inbox = await south.subscribe(service.inbox());
        await sit();
        assert.equal(await inbox.kind(), "joined");
      });

      test("a fallen flag is told to both, with nobody connected", async () => {
        const { south, north } = await table(server, { clock: { minutes: 0.05 } });
        const inboxes = [await south.subscribe(service.inbox()), await north.subscribe(service.inbox())];
        await south.move();
        await north.move();
        assert.deepEqual([await inboxes[0].kind(), await inboxes[1].kind()], ["finished", "finished"]);
      });

      test("only the seat's own seen, of that version, spares it the alert", async () => {
        const [seen, unseen] = [await table(server), await table(server)];
        const inboxes = [await seen.north.subscribe(service.inbox()), await unseen.north.subscribe(service.inbox())];
        await seen.south.move();
        await seen.north.say({ type: "seen" });
        const { version } = await unseen.south.move();
        await unseen.north.say({ type: "seen", version: version - 1 });
        await unseen.south.say({ type: "seen" });
        await new Player(server, unseen.id).say({ type: "seen" });
        assert.equal(await inboxes[1].kind(), "turn");
        await laterAlert(server);
        assert.deepEqual(inboxes[0].requests, []);
      });

      test("none comes for an extra turn, alone, after a stop, or to a freed seat", async () => {
        const [extra, stopped, freed] = [await table(server), await table(server), await table(server)];
        const alone = [await waitingRoom(server, { mode: "computer" }), await waitingRoom(server, { mode: "local" })];
        const players = [extra.north, extra.south, stopped.north, freed.north, ...alone.map(({ south }) => south)];
        const inboxes = await Promise.all(players.map((player) => player.subscribe(service.inbox())));
        const { endpoint } = inboxes[2].subscription;
        await send(server, "DELETE", `rooms/${stopped.id}/alerts`, { token: stopped.north.token, endpoint });
        await freed.south.say({ type: "free_seat" });
        await send(server, "POST", `rooms/${freed.id}/seats`, {});
        await extra.south.move(2);
        for (const { south } of [stopped, freed, ...alone]) await south.move();
        await laterAlert(server);
        assert.deepEqual(
          inboxes.flatMap(({ requests }) => requests),
          [],
        );
      });

      test("410 and 404 end a subscription, 406, 429 and 503 are tried again, and no redirect is followed", async () => {
        const { south, north } = await table(server);
        const answers = [[410], [404], [307], [429, 503], ["never"], [406]];
        const inboxes = await Promise.all(answers.map((first) => north.subscribe(service.inbox(...first))));
        await south.move();
        await Promise.all([inboxes[3].request(2), inboxes[5].request(1)]);
        assert.deepEqual(
          inboxes.slice(0, 3).map(({ requests }) => requests.length),
          [1, 1, 1],
        );
        // A service is still keeping the server waiting.
        await south.say({ type: "resign" });
        assert.equal(await inboxes[3].kind(3), "finished");
        await inboxes[2].request(1);
        assert.deepEqual(
          inboxes.slice(0, 2).map(({ requests }) => requests.length),
          [1, 1],
        );
      });

      test("one signature serves many alerts, and a refusal is logged with its reason", async () => {
        const refusals = [
          { status: 403, body: '{"reason":"BadJwtToken"}\nforged line' },
          { status: 400, headers: { "x-wns-error-description": "Bad channel" } },
        ];
        const inboxes = refusals.map((answer) => service.inbox(answer));
        for (const inbox of inboxes) {
          const { south, north } = await table(server);
          await north.subscribe(inbox);
          await south.move();
        }
        const [first, second] = await Promise.all(inboxes.map((inbox) => inbox.request()));
        assert.equal(first.headers.authorization, second.headers.authorization);
        const reasons = [/403 Forbidden .*BadJwtToken.*forged line/, /400 Bad Request Bad channel/];
        await until("the reasons", () => reasons.every((reason) => reason.test(server.log)));
      });

      test("tries end when the player has seen the board, or there is later news", async () => {
        const rooms = [await table(server), await table(server), await table(server)];
        const pause = (seconds) => service.inbox({ status: 429, headers: { "retry-after": seconds } });
        const inboxes = await Promise.all([15, 15, 17].map((seconds, at) => rooms[at].north.subscribe(pause(seconds))));
        await Promise.all(rooms.map(({ south }) => south.move()));
        await Promise.all(inboxes.map((inbox) => inbox.request()));
        await rooms[0].north.say({ type: "seen" });
        await rooms[1].south.say({ type: "resign" });
        await inboxes[2].request(1);
        assert.deepEqual(
          inboxes.map(({ requests }) => requests.map(({ alert }) => alert.kind)),
          [["turn"], ["turn", "finished"], ["turn", "turn"]],
        );
      });

      test("a restart between tries loses no alert, and repeats none that was taken", async () => {
        const own = await start(database());
        const { south, north } = await table(own);
        const [taken, failing] = [
          await north.subscribe(service.inbox()),
          await north.subscribe(service.inbox(503, 503)),
        ];
        await south.move();
        await failing.request(1);
        await own.kill();
        await own.start();
        assert.equal(await failing.kind(2), "turn");
        assert.equal(taken.requests.length, 1);
      });

      test("a seat keeps its eight newest subscriptions", async () => {
        const { south, north } = await table(server);
        const inboxes = [];
        while (inboxes.length < 10) inboxes.push(await north.subscribe(service.inbox()));
        await south.move();
        await Promise.all(inboxes.slice(2).map((inbox) => inbox.request()));
        assert.deepEqual([...inboxes[0].requests, ...inboxes[1].requests], []);
      });

      test("a bad subscription is refused with its cause", async () => {
        const { id, watch_id, token } = await table(server);
        const good = service.inbox().subscription;
        const refusal = async (subscription, room = id, holder = token) => {
          const { status, error } = await send(server, "POST", `rooms/${room}/alerts`, { token: holder, subscription });
          return `${status} ${error.code}: ${error.message}`;
        };
        const user = good.endpoint.replace("//", "//user@");
        for (const endpoint of [`${server.url}/healthz`, user, "", `${good.endpoint}${"x".repeat(2000)}`]) {
          assert.match(await refusal({ ...good, endpoint }), /^400 invalid_subscription: the endpoint/);
        }
        assert.match(await refusal({ ...good, keys: { ...good.keys, auth: "AAAA" } }), /^400 invalid_s.* keys.auth/);
        assert.match(await refusal({ endpoint: good.endpoint }), /^400 invalid_s.* keys.p256dh/);
        assert.match(await refusal(good, watch_id), /^403 watch_only/);
        assert.match(await refusal(good, id, newToken()), /^409 bad_token/);
      });

      test("an alert that was due when the server was killed comes after the restart, by the same key", async () => {
        const own = await start(database());
        const [{ south, north }, key] = [await table(own), await pushKey(own)];
        const inbox = await north.subscribe(service.inbox());
        // A tournament has subscribers too, and must not be loaded as a room.
        const cup = `tournaments/${(await send(own, "POST", "tournaments", { game: "kalah" })).id}`;
        const { token } = await send(own, "POST", `${cup}/players`, { name: "Ana" });
        await send(own, "POST", `${cup}/alerts`, { token, subscription: service.inbox().subscription });
        await send(own, "POST", `${cup}/players`, { name: "Ben" });
        await south.move();
        await own.kill();
        await own.start();
        assert.equal((await inbox.request()).key, key);
        assert.doesNotMatch(own.log, /ERROR/);
      });
    });
  }

  test("two nodes send one alert, and a seen on one spares the other's", async () => {
    const { url } = postgres();
    const [one, two] = await Promise.all([start(url), start(url)]);
    assert.equal(await pushKey(one), await pushKey(two));
    const [seen, unseen] = [await table(one), await table(one)];
    const inboxes = [await seen.north.subscribe(service.inbox()), await unseen.north.subscribe(service.inbox())];
    await seen.south.move();
    await seen.north.say({ type: "seen" }, two);
    await unseen.south.move();
    await unseen.north.say({ type: "ping" }, two);
    await laterAlert(two);
    assert.deepEqual(
      inboxes.map(({ requests }) => requests.length),
      [0, 1],
    );
  });

  test("of two nodes, one warns that the days are running out, though neither has the room open", async () => {
    const database = postgres();
    const first = await start(database.url);
    const { south, north } = await table(first, { clock: { days: 3 } });
    await south.move();
    const inbox = await north.subscribe(service.inbox(), "es");
    await first.kill();
    database.query(`UPDATE pulse SET uptime = uptime + ${55 * 3_600_000}`);
    await Promise.all([first.start(), start(database.url)]);
    const { kind, body } = (await inbox.request()).alert;
    assert.deepEqual([kind, body], ["clock", "Se te acaba el tiempo. Haz tu jugada pronto."]);
    await laterAlert(first);
    assert.equal(inbox.requests.length, 1);
  });

  test("a node takes over an alert from one that died while trying it", async () => {
    const { url } = postgres();
    const [one] = await Promise.all([start(url), start(url)]);
    const { south, north } = await table(one);
    const inbox = await north.subscribe(service.inbox("never"));
    await south.move();
    await inbox.request();
    await one.kill();
    assert.equal(await inbox.kind(1), "turn");
  });

  test("subscriptions go with a revoked token, a freed seat and a deleted room", async () => {
    const { url, query } = postgres();
    const server = await start(url);
    const { id, south, north } = await table(server);
    const added = new Player(server, id, newToken());
    const { code } = await send(server, "POST", `rooms/${id}/seat-requests`, { side: "south", token: added.token });
    const { keys } = await north.say({ type: "admit", code, accept: true });
    for (const player of [south, north, added]) await player.subscribe(service.inbox());
    const falls = async (count) => {
      while (query("SELECT count(*) FROM subscribers") !== count) await server.state(id);
    };
    await south.say({ type: "revoke", key: keys.south[0] });
    await falls("2");
    await south.say({ type: "free_seat" });
    await falls("1");
    await assert.rejects(south.say({ type: "delete_room" }), /no room/);
    await falls("0");
  });

  test("an import carries the key and the subscriptions", async () => {
    const [old, { url }] = [await start(), postgres()];
    const [{ south, north }, key] = [await table(old), await pushKey(old)];
    const inbox = await north.subscribe(service.inbox());
    await old.kill();
    execFileSync(BINARY, ["import", old.database, "--database", url]);
    await south.say({ type: "move", pit: 0 }, await start(url));
    assert.equal((await inbox.request()).key, key);
  });

  test("an operator can turn push off", async () => {
    const server = await start(undefined, "--no-push");
    const { id, token } = await table(server);
    const { error } = await send(server, "POST", `rooms/${id}/alerts`, {
      token,
      subscription: service.inbox().subscription,
    });
    assert.deepEqual([await pushKey(server), error.code], [null, "not_allowed"]);
  });
});
