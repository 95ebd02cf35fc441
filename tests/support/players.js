// Players without a browser.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { on, once } from "node:events";
import WebSocket from "ws";

export const newToken = () => randomBytes(16).toString("hex");

export async function send(server, method, path, body) {
  const response = await fetch(`${server.url}/api/${path}`, { method, body: JSON.stringify(body) });
  return { status: response.status, ...(await response.json()) };
}

export class Player {
  constructor(server, id, token) {
    Object.assign(this, { server, id, token });
  }

  /** Sends a message on a socket of its own, and returns the state that follows. */
  async say(message, server = this.server) {
    const socket = new WebSocket(`ws://127.0.0.1:${server.port}/api/rooms/${this.id}/ws`);
    await once(socket, "open");
    socket.send(JSON.stringify({ type: "hello", token: this.token }));
    let state;
    for await (const [text] of on(socket, "message")) {
      const heard = JSON.parse(text);
      assert.notEqual(heard.type, "error", heard.message);
      state = heard.state ?? state;
      if (heard.type === "heartbeat") break;
      if (heard.type !== "welcome") continue;
      socket.send(JSON.stringify({ turn_id: state.turn_id, version: state.version, ...message }));
      socket.send(JSON.stringify({ type: "ping" }));
    }
    socket.terminate();
    return state;
  }

  move(pit = 0) {
    return this.say({ type: "move", pit });
  }

  async subscribe(inbox, language) {
    const body = { token: this.token, subscription: inbox.subscription, language };
    assert.equal((await send(this.server, "POST", `rooms/${this.id}/alerts`, body)).status, 201);
    return inbox;
  }
}

/** A game of Kalah that south opens. North sits down only when told to. */
export async function waitingRoom(server, settings) {
  const room = await server.createRoom({ game: "kalah", first: "south", name: "South", ...settings });
  const [south, north] = [room.token, newToken()].map((token) => new Player(server, room.id, token));
  const sit = () => send(server, "POST", `rooms/${room.id}/seats`, { token: north.token });
  return { ...room, south, north, sit };
}

export async function table(server, settings) {
  const room = await waitingRoom(server, settings);
  await room.sit();
  return room;
}
