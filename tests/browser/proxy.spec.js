import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { expect, expectBoards, play, startFromHome, test } from "./fixtures.js";

const PREFIX = "/mancala";

/** A reverse proxy that serves the site under PREFIX only. */
async function startProxy(port) {
  const strip = (url) => (url.startsWith(`${PREFIX}/`) ? url.slice(PREFIX.length) : null);
  const proxy = createServer((incoming, outgoing) => {
    const { method, headers, url } = incoming;
    if (!strip(url)) return outgoing.writeHead(404).end();
    const upstream = request({ host: "127.0.0.1", port, path: strip(url), method, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    });
    incoming.pipe(upstream.on("error", () => outgoing.destroy()));
  });
  proxy.on("upgrade", ({ url, headers }, socket) => {
    if (!strip(url)) return socket.destroy();
    const upstream = connect(port, "127.0.0.1").on("error", () => socket.destroy());
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`GET ${strip(url)} HTTP/1.1\r\n${lines.join("")}\r\n`);
    socket.on("error", () => upstream.destroy());
    socket.pipe(upstream).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return proxy;
}

test("the site works under a sub-path", async ({ server, visitor }) => {
  const proxy = await startProxy(server.port);
  try {
    const site = `http://127.0.0.1:${proxy.address().port}${PREFIX}/`;
    const page = await visitor();
    const id = await startFromHome(page, site, { game: "kalah", mode: "local" });
    const state = await play(page, server, id, 0);
    await expectBoards([page], state);
    await expect(page.locator('[data-link="watch"]')).toHaveValue(`${site}r/${state.watch_id}`);
  } finally {
    proxy.close();
  }
});
