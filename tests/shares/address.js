// Clients at addresses of their own on loopback. Linux only.

import assert from "node:assert/strict";
import { on, once } from "node:events";
import http from "node:http";
import https from "node:https";
import { connect } from "node:net";
import { buffer } from "node:stream/consumers";
import WebSocket from "ws";
import { tlsTo } from "../support/certificate.js";

export const times = (count, each) => Promise.all(Array.from({ length: count }, (_, at) => each(at)));

/** Everyone behind one address. */
export class Address {
  #open = [];

  constructor({ port, ca }, localAddress) {
    this.options = { ...tlsTo(port, ca), localAddress };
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

  #socket(path) {
    const { port, ca } = this.options;
    return this.keep(new WebSocket(`${ca ? "wss" : "ws"}://127.0.0.1:${port}${path}/ws`, this.options));
  }

  /** Watches, and resolves to the bytes of the welcome. Decoding hundreds of large ones would take most of a test's time. */
  async watch(path) {
    const socket = this.#socket(path);
    await once(socket, "open");
    socket.send(JSON.stringify({ type: "hello" }));
    const [welcome] = await once(socket, "message");
    assert.match(`${welcome.subarray(0, 200)}`, /^\{"type":"welcome"/);
    return welcome.length;
  }

  /** A socket that has been welcomed. `next` waits for a message of a type. */
  async join(path, token) {
    const socket = this.#socket(path);
    const messages = on(socket, "message", { close: ["close"] });
    const next = async (type) => {
      for (;;) {
        const { value, done } = await messages.next();
        assert(!done, "the socket was closed");
        const message = JSON.parse(value[0]);
        assert.notEqual(message.type, "error", message.message);
        if (message.type === type) return message;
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
