import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, writeFileSync } from "node:fs";
import { connect as connectHttp2 } from "node:http2";
import { connect as connectTcp, createServer } from "node:net";
import { json } from "node:stream/consumers";
import { describe, test } from "node:test";
import { connect } from "node:tls";
import WebSocket from "ws";
import { BINARY, createDatabase } from "../browser/server.js";
import { authority, freePort, scratch, selfSigned, until } from "./authority.js";

function serve(test, port, database, flags) {
  const child = spawn(BINARY, ["--listen", `127.0.0.1:${port}`, "--database", database, ...flags]);
  const node = { log: "", stop: () => child.kill() && once(child, "exit") };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      node.log += chunk;
    });
  }
  test.after(() => child.kill("SIGKILL"));
  return node;
}

const to = (port, ca) => ({ host: "127.0.0.1", servername: "localhost", port, ca });

/** The serial number of the certificate that is served, which must be valid. */
async function serial(port, ca) {
  const socket = connect(to(port, ca));
  await once(socket, "secureConnect");
  const { serialNumber } = socket.getPeerCertificate();
  socket.destroy();
  return serialNumber;
}

/** Makes a room by HTTP/2, and joins it on a socket. */
async function play(port, ca) {
  const session = connectHttp2(`https://localhost:${port}`, to(port, ca));
  const room = await json(session.request({ ":method": "POST", ":path": "/api/rooms" }).end('{"game": "kalah"}'));
  assert.equal(session.alpnProtocol, "h2");
  session.close();
  const socket = new WebSocket(`wss://127.0.0.1:${port}/api/rooms/${room.id}/ws`, to(port, ca));
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "hello", token: room.token }));
  assert.deepEqual(JSON.parse((await once(socket, "message"))[0]).seats, ["south"]);
  socket.terminate();
  return room;
}

const redirectOf = async (url) => (await fetch(url, { redirect: "manual" })).headers.get("location");

describe("HTTPS", { concurrency: true }, () => {
  test("a domain gets a certificate once its authority is there, and a restart or a restore needs no other", async (t) => {
    const [port, plain, file] = [await freePort(), await freePort(), scratch(t)];
    const pebble = await authority(t, port, 86_400);
    const flags = [...pebble.flags, "--redirect-listen", `127.0.0.1:${plain}`];
    const node = serve(t, port, file("db"), flags);
    await until("advice", () => /no certificate for localhost yet.*DNS.*ports/.test(node.log));
    const root = await pebble.start();
    const first = await until("a certificate", () => serial(port, root));
    const { id, url } = await play(port, root);
    assert.equal(url, `https://localhost:${port}/r/${id}`);
    for (const from of [plain, port]) assert.equal(await redirectOf(`http://127.0.0.1:${from}/r/${id}?a`), `${url}?a`);
    execFileSync(BINARY, ["health", "--listen", `127.0.0.1:${port}`, ...flags]);

    execFileSync(BINARY, ["backup", file("copy"), "--database", file("db")]);
    await node.stop();
    await pebble.stop();
    const restored = serve(t, port, file("copy"), flags);
    assert.equal(await until("the same certificate", () => serial(port, root)), first);
    assert.doesNotMatch(restored.log, /asking/);
  });

  test("a certificate is renewed under one account, and is served on while the authority is away", async (t) => {
    const [port, file] = [await freePort(), scratch(t)];
    const pebble = await authority(t, port, 9);
    const root = await pebble.start();
    const node = serve(t, port, file("db"), [...pebble.flags, "--redirect-listen", "none"]);
    const first = await until("a certificate", () => serial(port, root));
    await until("a renewal", async () => (await serial(port, root)) !== first);
    assert.equal(pebble.count("accounts in memory"), 1);
    await pebble.stop();
    await until("a failed renewal", () => node.log.includes("was not renewed"));
    const socket = connect({ ...to(port, root), rejectUnauthorized: false });
    await once(socket, "secureConnect");
    socket.destroy();
  });

  test("a domain that leads elsewhere is explained, and not tried again at once", async (t) => {
    const [port, file] = [await freePort(), scratch(t)];
    const pebble = await authority(t, await freePort(), 86_400);
    await pebble.start();
    const node = serve(t, port, file("db"), [...pebble.flags, "--redirect-listen", "none"]);
    await until("advice", () => node.log.includes("The next try"));
    assert.match(node.log, /Failed to connect.*DNS record.*port 443.*The next try is in 60 s/);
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
    const nodes = ports.map((port) => serve(t, port, database.url, [...pebble.flags, "--redirect-listen", "none"]));
    await until("both nodes", () => nodes.every(({ log }) => log.includes("is ready")));
    const root = await pebble.start();
    const serials = await Promise.all(ports.map((port) => until("a certificate", () => serial(port, root))));
    assert.deepEqual([serials[0], pebble.count("Issued certificate")], [serials[1], 1]);
    for (const node of nodes) await node.stop();
    database.drop();
  });

  test("a certificate of one's own is served, kept while its files are wrong, and replaced when they are renewed", async (t) => {
    const [port, file] = [await freePort(), scratch(t)];
    const ca = [selfSigned(file("cert"), file("key")), selfSigned(file("new-cert"), file("new-key"))];
    const node = serve(t, port, file("db"), ["--tls-cert", file("cert"), "--tls-key", file("key")]);
    const first = await until("the certificate", () => serial(port, ca[0]));
    const { id, url } = await play(port, ca[0]);
    assert.equal(url, `https://localhost:${port}/r/${id}`);
    assert.equal(await redirectOf(`http://127.0.0.1:${port}/about`), `https://127.0.0.1:${port}/about`);
    copyFileSync(file("new-cert"), file("cert"));
    await until("a warning", () => node.log.includes("not this certificate's"));
    assert.equal(await serial(port, ca[0]), first);
    copyFileSync(file("new-key"), file("key"));
    await until("the new certificate", () => serial(port, ca[1]));

    const plainLinks = ["--tls-cert", file("cert"), "--tls-key", file("key"), "--public-url", "http://siembra.test"];
    const warned = serve(t, 0, file("plain"), plainLinks);
    await until("a warning about the links", () => warned.log.includes("--public-url gives its links http://"));

    writeFileSync(file("key"), "");
    const refused = serve(t, 0, file("other"), ["--tls-cert", file("cert"), "--tls-key", file("key")]);
    await until("a refusal", () => refused.log.includes("no private key"));
  });
});
