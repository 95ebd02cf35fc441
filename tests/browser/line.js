// The line between a browser and the server, which a test can cut, answer on, or make lead to another build.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";

export class Line {
  /** Whether connections are dropped. A browser's own offline mode does not reach its service worker. */
  #isCut = false;
  #sockets = new Set();
  /** The paths that have been asked for. */
  asked = [];
  /** May give `[status, type, body]` for a path, in the server's place. */
  answer = () => undefined;
  /** What the server's build is called beyond the line. */
  build;
  #realBuild;
  #proxy;

  async open(server) {
    const target = { host: "127.0.0.1", port: server.port };
    this.#realBuild = (await (await fetch(server.url)).text()).match(/data-build="(\w+)"/)[1];
    this.build = this.#realBuild;
    this.#proxy = createServer((asked, answer) => this.#pass(target, asked, answer));
    this.#proxy.on("connection", (socket) => {
      this.#sockets.add(socket.on("close", () => this.#sockets.delete(socket)));
      if (this.#isCut) socket.destroy();
    });
    this.#proxy.on("upgrade", ({ url, headers }, client) => {
      if (this.answer(url)) return client.destroy();
      const onward = connect(target);
      const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
      onward.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
      client.pipe(onward).on("data", (bytes) => client.write(this.#renamed(bytes)));
      for (const end of [client, onward]) {
        end.on("error", () => {}).on("close", () => client.destroy() && onward.destroy());
      }
    });
    await once(this.#proxy.listen(0, target.host), "listening");
    this.port = this.#proxy.address().port;
    this.url = `http://127.0.0.1:${this.port}`;
    return this;
  }

  cut() {
    this.#isCut = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  mend() {
    this.#isCut = false;
  }

  /** From now on the server seems to run another build, and refuses the files of any other. */
  upgrade(build) {
    this.build = build;
    for (const socket of this.#sockets) socket.destroy();
  }

  close() {
    this.cut();
    this.#proxy.close();
  }

  #renamed(bytes) {
    return Buffer.from(bytes.toString("latin1").replaceAll(this.#realBuild, this.build), "latin1");
  }

  #pass(target, asked, answer) {
    this.asked.push(asked.url);
    const [status, type, body] = this.answer(asked.url) ?? [];
    if (status) return answer.writeHead(status, { "content-type": type }).end(body);
    const path = asked.url.replace(
      /^\/static\/(\w+)/,
      (_, build) => `/static/${build === this.build ? this.#realBuild : "old"}`,
    );
    const { "accept-encoding": _, ...headers } = asked.headers;
    const onward = request({ ...target, path, method: asked.method, headers }, async (given) => {
      if (given.headers["x-siembra-build"]) given.headers["x-siembra-build"] = this.build;
      answer.writeHead(given.statusCode, given.headers).end(this.#renamed(await buffer(given)));
    });
    asked.pipe(onward).on("error", () => answer.destroy());
  }
}
