// The real binary with its limits on, and clients at addresses of their own on loopback. Linux only.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import WebSocket from "ws";
import { BINARY } from "../browser/server.js";
import { selfSigned } from "../hosting/authority.js";

export const times = (count, each) => Promise.all(Array.from({ length: count }, (_, at) => each(at)));

/** Everyone behind one address. */
export class Address {
  #open = [];

  constructor({ port, ca }, localAddress) {
    this.options = { host: "127.0.0.1", servername: "localhost", port, ca, localAddress };
    this.protocol = ca ? https : http;
    this.agent = this.keep(new this.protocol.Agent({ keepAlive: true }));
  }

  /** It is destroyed when they leave. The server may hang up on it at any time. */
  keep(connection) {
    this.#open.push(connection.on("error", () => {}));
    return connection;
  }

  /** Another device at this address. */
  withOwnConnections() {
    const device = new Address(this.options, this.options.localAddress);
    this.#open.push({ destroy: () => device.leave() });
    return device;
  }

  leave() {
    for (const connection of this.#open.splice(0)) (connection.terminate ?? connection.destroy).call(connection);
  }

  /** Resolves to the answer's status and headers, and its JSON's fields or else its `bytes`. */
  async ask(method, path, body, headers) {
    const request = this.protocol.request({ ...this.options, agent: this.agent, method, path, headers });
    request.end(typeof body === "string" ? body : JSON.stringify(body));
    const [answer] = await once(request, "response");
    // A refusal can come, and the connection end, while the body is still being sent.
    request.on("error", () => {});
    const bytes = await buffer(answer);
    const isJson = answer.headers["content-type"] === "application/json" && !answer.headers["content-encoding"];
    return { ...(isJson && JSON.parse(bytes)), bytes, status: answer.statusCode, headers: answer.headers };
  }

  /** As `ask`, for a request that must succeed. */
  async must(...request) {
    const answer = await this.ask(...request);
    assert(answer.status < 300, `${request[1]}: ${answer.status} ${answer.error?.message}`);
    return answer;
  }

  /** Sends these bytes on a plain connection, and reads nothing. */
  async send(bytes) {
    const connection = this.keep(connect(this.options).pause());
    await once(connection, "connect");
    connection.write(bytes);
  }

  /** A socket that has been welcomed. `next` waits for a message of a type. */
  async join(path, token) {
    const { port, ca } = this.options;
    const socket = this.keep(new WebSocket(`${ca ? "wss" : "ws"}://127.0.0.1:${port}${path}/ws`, this.options));
    const messages = on(socket, "message", { close: ["close"] });
    const next = async (type) => {
      for (;;) {
        const { value, done } = await messages.next();
        assert(!done, "the socket was closed");
        const message = JSON.parse(value[0]);
        assert.notEqual(message.type, "error", message.message);
        if (message.type === type) return { ...message, size: value[0].length };
      }
    };
    const say = (message) => socket.send(JSON.stringify(message));
    await once(socket, "open");
    say({ type: "hello", token });
    return { say, next, welcome: await next("welcome"), stopListening: () => messages.return() };
  }

  /** A game on one device. Calling it makes a move, and resolves to the milliseconds that it took. */
  async game() {
    let socket;
    let state;
    return async () => {
      if (state?.status !== "playing") {
        const { id, token } = await this.must("POST", "/api/rooms", { game: "kalah", mode: "local" });
        socket = await this.join(`/api/rooms/${id}`, token);
        state = socket.welcome.state;
      }
      const [began, { turn_id, board }] = [performance.now(), state];
      socket.say({ type: "move", turn_id, pit: board.pits[board.turn].findIndex((seeds) => seeds > 0) });
      while (state.turn_id === turn_id) state = (await socket.next("update")).state;
      return performance.now() - began;
    };
  }
}

export class Site {
  log = "";
  #folder;
  #process;
  #addresses = [];

  /** `command` is the program, after whatever it is to run under. */
  static async start({ isSecure, flags = [], command = [BINARY], folder = tmpdir() } = {}) {
    const site = new Site();
    site.#folder = mkdtempSync(join(folder, "siembra-shares-"));
    const [database, cert, key] = ["db", "cert", "key"].map((name) => join(site.#folder, name));
    if (isSecure) site.ca = selfSigned(cert, key);
    const tls = isSecure ? ["--tls-cert", cert, "--tls-key", key] : [];
    const [program, ...rest] = [...command, "--listen", "127.0.0.1:0", "--database", database, ...tls, ...flags];
    site.#process = spawn(program, rest);
    site.#process.stderr.on("data", (chunk) => {
      site.log += chunk;
    });
    for await (const line of createInterface(site.#process.stdout)) {
      site.port = Number(line.match(/ready at \S+:(\d+)/)?.[1]);
      if (site.port) return site;
    }
    throw new Error(`The server did not start:\n${site.log}`);
  }

  /** Clients at an address that none has had yet. */
  newAddress() {
    const address = new Address(this, `127.0.0.${this.#addresses.length + 2}`);
    this.#addresses.push(address);
    return address;
  }

  #read = (name) => readFileSync(`/proc/${this.#process.pid}/${name}`, "utf8");

  #kib = (field) => Number(this.#read("status").match(new RegExp(`${field}:\\s*(\\d+)`))[1]);

  cpuMs() {
    const threads = readdirSync(`/proc/${this.#process.pid}/task`);
    return threads.reduce((sum, id) => sum + Number.parseInt(this.#read(`task/${id}/schedstat`), 10) / 1e6, 0);
  }

  /** Returns once the server has done all that it will, which is when it uses under a tenth of a core. */
  async rest() {
    for (let before = -Infinity; this.cpuMs() - before > 40; await setTimeout(400)) before = this.cpuMs();
  }

  /** The KiB by which `load` makes the server grow: at the most, and once it is at rest again. */
  async growth(load) {
    await this.rest();
    writeFileSync(`/proc/${this.#process.pid}/clear_refs`, "5");
    const before = this.#kib("VmRSS");
    await load();
    await this.rest();
    return { peak: this.#kib("VmHWM") - before, held: this.#kib("VmRSS") - before };
  }

  async stop() {
    for (const address of this.#addresses) address.leave();
    if (this.#process.kill("SIGKILL")) await once(this.#process, "exit");
    rmSync(this.#folder, { recursive: true });
  }
}
