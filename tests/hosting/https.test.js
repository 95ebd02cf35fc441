import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, writeFileSync } from "node:fs";
import { connect as connectHttp2 } from "node:http2";
import { get } from "node:https";
import { connect as connectTcp, createServer } from "node:net";
import { json } from "node:stream/consumers";
import { describe, test } from "node:test";
import { connect } from "node:tls";
import WebSocket from "ws";
import { selfSigned, tlsTo } from "../support/certificate.js";
import { freePort } from "../support/ports.js";
import { createDatabase } from "../support/postgres.js";
import { scratch } from "../support/scratch.js";
import { BINARY, Server } from "../support/server.js";
import { until } from "../support/until.js";
import { authority } from "./authority.js";
import { front, problem } from "./front.js";

const NO_REDIRECT = ["--redirect-listen", "none"];

const serve = (test, options) => new Server({ isLimited: true, ...options }).startFor(test);

/** The serial number of the certificate that is served, which must be valid. */
async function serial(port, ca) {
  const socket = connect(tlsTo(port, ca));
  await once(socket, "secureConnect");
  const { serialNumber } = socket.getPeerCertificate();
  socket.destroy();
  return serialNumber;
}

/** Makes a room by HTTP/2, and joins it on a socket. */
async function play(port, ca) {
  const session = connectHttp2(`https://localhost:${port}`, tlsTo(port, ca));
  const room = await json(session.request({ ":method": "POST", ":path": "/api/rooms" }).end('{"game": "kalah"}'));
  assert.equal(session.alpnProtocol, "h2");
  session.close();
  const socket = new WebSocket(`wss://127.0.0.1:${port}/api/rooms/${room.id}/ws`, tlsTo(port, ca));
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "hello", token: room.token }));
  assert.deepEqual(JSON.parse((await once(socket, "message"))[0]).seats, ["south"]);
  socket.terminate();
  return room;
}

/** A running Pebble behind a front, and a way to start Siembra on them. */
async function behindFront(test, seconds) {
  const port = await freePort();
  const pebble = await authority(test, port, seconds);
  const root = await pebble.start();
  const acme = await front(test, pebble);
  const start = () => serve(test, { port, flags: [...acme.flags, ...NO_REDIRECT] });
  return { acme, start, served: () => serial(port, root) };
}

const HOUR = 3_600_000;

const redirectOf = async (url) => (await fetch(url, { redirect: "manual" })).headers.get("location");

describe("HTTPS", { concurrency: true }, () => {
  test("a domain gets a certificate once its authority is there, and a restart or a restore needs no other", async (t) => {
    const [port, plain, file] = [await freePort(), await freePort(), scratch(t)];
    const pebble = await authority(t, port, 86_400);
    const flags = [...pebble.flags, "--redirect-listen", `127.0.0.1:${plain}`];
    const node = await serve(t, { port, flags });
    await until("advice", () => /no certificate for localhost yet.*DNS.*ports/.test(node.log));
    const root = await pebble.start();
    const first = await until("a certificate", () => serial(port, root));
    const { id, url } = await play(port, root);
    assert.equal(url, `https://localhost:${port}/r/${id}`);
    for (const from of [plain, port]) assert.equal(await redirectOf(`http://127.0.0.1:${from}/r/${id}?a`), `${url}?a`);
    const [answer] = await once(get({ ...tlsTo(port, root), path: "/about" }), "response");
    assert.equal(answer.resume().headers["strict-transport-security"], "max-age=31536000");
    execFileSync(BINARY, ["health", "--listen", `127.0.0.1:${port}`, ...flags]);

    execFileSync(BINARY, ["backup", file("copy"), "--database", node.database]);
    await node.kill("SIGTERM");
    await pebble.stop();
    const restored = await serve(t, { port, flags, database: file("copy") });
    assert.equal(await until("the same certificate", () => serial(port, root)), first);
    assert.doesNotMatch(restored.log, /asking/);
  });

  test("a certificate is renewed under one account, and is served on while the authority is away", async (t) => {
    const port = await freePort();
    const pebble = await authority(t, port, 9);
    const root = await pebble.start();
    const node = await serve(t, { port, flags: [...pebble.flags, ...NO_REDIRECT] });
    const first = await until("a certificate", () => serial(port, root));
    await until("a renewal", async () => (await serial(port, root)) !== first);
    assert.equal(pebble.count("accounts in memory"), 1);
    await pebble.stop();
    await until("a failed renewal", () => node.log.includes("was not renewed"));
    const socket = connect({ ...tlsTo(port, root), rejectUnauthorized: false });
    await once(socket, "secureConnect");
    socket.destroy();
  });

  test("a domain that leads elsewhere is explained, and not tried again at once", async (t) => {
    const port = await freePort();
    const pebble = await authority(t, await freePort(), 86_400);
    await pebble.start();
    const node = await serve(t, { port, flags: [...pebble.flags, ...NO_REDIRECT] });
    await until("advice", () => node.log.includes("The next try"));
    assert.match(node.log, /Failed to connect.*DNS record.*port 443.*The next try is in 60 s/);
  });

  test("a certificate is renewed when the authority moves its window, by an order that names the old one", async (t) => {
    const { acme, start, served } = await behindFront(t, 100);
    acme.window = () => [Date.now() + 60_000, Date.now() + 70_000];
    const node = await start();
    const first = await until("a certificate", served);
    await until("three requests for the window", () => acme.asked.length >= 3);
    assert.ok(acme.asked[2].at - acme.asked[1].at >= 2000, "it did not wait for Retry-After");
    assert.match(node.log, /due for renewal at .* in the window that the authority asks for/);
    const { id } = acme.asked[0];
    const digits = Buffer.from(id.split(".")[1], "base64url").toString("hex");
    assert.deepEqual([BigInt(`0x${digits}`), acme.orders.length], [BigInt(`0x${first}`), 1]);

    const later = acme.window;
    acme.window = (asked) => (asked === id ? [Date.now() - HOUR, Date.now() - 1] : later());
    await until("a renewal", async () => (await served()) !== first);
    assert.deepEqual(
      acme.orders.map(({ replaces }) => replaces),
      [undefined, id],
    );
  });

  test("with no sound window it renews with a third of the life left, even if the old one counts as replaced", async (t) => {
    const { acme, start, served } = await behindFront(t, 9);
    acme.window = () => [Date.now() - 1, Date.now() - HOUR];
    acme.refusal = ({ replaces }) => replaces && problem(409, "alreadyReplaced");
    const node = await start();
    const first = await until("a certificate", served);
    await until("a renewal", async () => (await served()) !== first);
    const [made, refused, renewed] = acme.orders;
    assert.deepEqual([refused.replaces, renewed.replaces], [acme.asked[0].id, undefined]);
    assert.ok(refused.at - made.at > 4000);
    assert.doesNotMatch(node.log, /was not renewed|in the window/);
  });

  test("a rate limit is named with its end, and is waited out", async (t) => {
    const { acme, start, served } = await behindFront(t, 86_400);
    acme.refusal = () => acme.orders.length === 1 && problem(429, "rateLimited", { "retry-after": 4 });
    const node = await start();
    await until("a certificate", served);
    const [limited, granted] = acme.orders;
    assert.ok(granted.at - limited.at >= 4000);
    const [, end] = node.log.match(/rate limit.*ends at (.*? UTC)\. The next try is in 4 s/);
    assert.ok(Date.parse(end) > limited.at + 3000 && Date.parse(end) <= granted.at, end);
    assert.doesNotMatch(node.log, /DNS record/);
  });

  test("a restart does not cut a rate limit short", async (t) => {
    const { acme, start } = await behindFront(t, 86_400);
    acme.refusal = () => problem(429, "rateLimited", { "retry-after": new Date(Date.now() + 3 * HOUR).toUTCString() });
    const node = await start();
    await until("the limit", () => /next try is in 10(799|800) s/.test(node.log));
    await node.kill("SIGTERM");
    await node.start();
    await until("the rest of it", () => /rate limit.* lasts 107\d\d s more/.test(node.log));
    assert.equal(acme.orders.length, 1);
  });

  test("a date that is ahead of the authority's does not hurry a renewal", async (t) => {
    const { acme, start } = await behindFront(t, 3);
    acme.lead = -HOUR;
    acme.window = () => [Date.now() - HOUR / 2, Date.now() - HOUR / 4];
    const node = await start();
    await until("the certificate to have expired by this machine's date", () => acme.asked.length >= 3);
    assert.match(node.log, /date is 3\d{3} s ahead of the authority's/);
    assert.equal(acme.orders.length, 1);
  });

  test("a date that is behind the authority's does not hold up a renewal", async (t) => {
    const { acme, start, served } = await behindFront(t, 86_400);
    const node = await start();
    const first = await until("a certificate", served);
    await until("its schedule", () => node.log.includes("due for renewal"));
    await node.kill("SIGTERM");
    acme.lead = 20 * HOUR;
    await node.start();
    await until("a renewal", async () => (await served()) !== first);
    assert.match(node.log, /date is 7\d{4} s behind the authority's/);
  });

  test("two nodes behind a balancer ask for one certificate, and either proves the domain", async (t) => {
    const [ports, database] = [[await freePort(), await freePort()], createDatabase()];
    let turn = 0;
    const balancer = createServer((visitor) => {
      const node = connectTcp(ports[turn++ % 2], "127.0.0.1");
      for (const [from, to] of [
        [visitor, node],
        [node, visitor],
      ])
        from.on("error", () => to.destroy()).pipe(to);
    }).listen(0, "127.0.0.1");
    await once(balancer, "listening");
    t.after(() => balancer.close());
    const pebble = await authority(t, balancer.address().port, 86_400);
    const flags = [...pebble.flags, ...NO_REDIRECT];
    const nodes = await Promise.all(ports.map((port) => serve(t, { port, flags, database: database.url })));
    const root = await pebble.start();
    const serials = await Promise.all(ports.map((port) => until("a certificate", () => serial(port, root))));
    assert.deepEqual([serials[0], pebble.count("Issued certificate")], [serials[1], 1]);
    for (const node of nodes) await node.kill("SIGTERM");
    database.drop();
  });

  test("a certificate of one's own is served, kept while its files are wrong, and replaced when they are renewed", async (t) => {
    const [port, file] = [await freePort(), scratch(t)];
    const ca = [selfSigned(file("cert"), file("key")), selfSigned(file("new-cert"), file("new-key"))];
    const flags = ["--tls-cert", file("cert"), "--tls-key", file("key")];
    const node = await serve(t, { port, flags });
    const first = await until("the certificate", () => serial(port, ca[0]));
    const { id, url } = await play(port, ca[0]);
    assert.equal(url, `https://localhost:${port}/r/${id}`);
    assert.equal(await redirectOf(`http://127.0.0.1:${port}/about`), `https://127.0.0.1:${port}/about`);
    copyFileSync(file("new-cert"), file("cert"));
    await until("a warning", () => node.log.includes("not this certificate's"));
    assert.equal(await serial(port, ca[0]), first);
    copyFileSync(file("new-key"), file("key"));
    await until("the new certificate", () => serial(port, ca[1]));

    const warned = await serve(t, { flags: [...flags, "--public-url", "http://siembra.test"] });
    await until("a warning about the links", () => warned.log.includes("--public-url gives its links http://"));

    writeFileSync(file("key"), "");
    await assert.rejects(serve(t, { flags }), /no private key/);
  });
});
