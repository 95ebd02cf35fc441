// Ways in which one address tries to take all of something. The tests and the benchmark both use them.

import { randomInt } from "node:crypto";
import { once } from "node:events";
import { connect } from "node:http2";
import { times } from "./address.js";

/** Thirty letters of twelve code points each, which do not compress away. */
export function longestName() {
  const mark = () => String.fromCodePoint(0x1e000 + randomInt(7));
  const letter = () => String.fromCodePoint(0x20000 + randomInt(40_000)) + Array.from({ length: 11 }, mark).join("");
  return Array.from({ length: 30 }, letter).join("");
}

export async function tournament(address, players, name = (at) => `Player ${at}`) {
  const made = await address.must("POST", "/api/tournaments", { game: "kalah" });
  const path = `/api/tournaments/${made.id}`;
  const post = (route, body) => address.ask("POST", `${path}/${route}`, { token: made.token, ...body });
  const add = (at) => address.must("POST", `${path}/players`, { name: name(at), organiser: made.token });
  const joined = [];
  for (let at = 0; at < players; at += 16)
    joined.push(...(await times(Math.min(16, players - at), (n) => add(at + n))));
  return { path, code: made.code, post, add, players: joined };
}

/** Each connection asks for 32 compressed answers, and takes no byte of them. */
export function leaveHttp2Unread(address, connections, paths) {
  const ask = async (at) => {
    const options = { ...address.options, settings: { initialWindowSize: 0 } };
    const session = address.keep(connect(`https://localhost:${options.port}`, options));
    const headers = { ":path": paths[at % paths.length], "accept-encoding": "gzip" };
    await times(32, () => session.request(headers).on("error", () => {}));
    // Those beyond the address's share are never greeted, so only the TCP connection is waited for.
    await once(session.socket, "connect").catch(() => {});
  };
  return times(connections, ask);
}

/** Each sends all but the last byte of a long body. */
export function stallUploads(address, count) {
  const size = 512 << 10;
  const head = `POST /api/records HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${size}\r\n\r\n`;
  const request = Buffer.from(head + " ".repeat(size - 1));
  return times(count, () => address.send(request));
}

/** Each asks for more than the kernel will hold. */
export function queueDownloads(address, count, path) {
  return times(count, () => address.send(`GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`.repeat(30)));
}

export function watchWall(address, count, path) {
  return times(count, () => address.watch(path));
}

/** Starts tournaments of 256 until it is refused. Resolves to the rooms that it got, and the refusal. */
export async function makeRoomsByTournaments(address) {
  for (let rooms = 0; ; rooms += 128) {
    const { error } = await (await tournament(address, 256)).post("rounds", { round: 1 });
    if (error) return { rooms, error };
  }
}

/** Joins and leaves until it is refused, or 990 times. Resolves to the count. */
export async function joinAndLeave(address, path) {
  for (let count = 0; count < 990; count++) {
    const { error, player, token } = await address.ask("POST", `${path}/players`, { name: `Guest ${count}` });
    if (error) return count;
    await address.must("POST", `${path}/changes`, { token, change: { type: "remove", player } });
  }
  return 990;
}

/** Gives a seat these subscriptions, and makes the move that calls it. */
export async function causeAlerts(address, inboxes) {
  const { id, token } = await address.must("POST", "/api/rooms", { game: "kalah" });
  for (const { subscription } of inboxes)
    await address.must("POST", `/api/rooms/${id}/alerts`, { token, subscription });
  return () => address.must("POST", `/api/rooms/${id}/seats`, {});
}

/** Causes 592 alerts at once, eight in each room, and returns their inboxes. */
export async function floodAlerts(address, service, answer) {
  const rooms = await times(74, () => times(8, () => service.inbox(...Array(4).fill(answer))));
  const calls = await Promise.all(rooms.map((inboxes) => causeAlerts(address, inboxes)));
  await Promise.all(calls.map((call) => call()));
  return rooms.flat();
}

const repeatTo = (size, piece) => {
  let text = '[Variant "Kalah"]\n';
  for (let at = 1; text.length < size - 100; at++) text += piece(at);
  return text;
};

/** Records of about `size` bytes, each of which is dear to read in its own way. */
export const dearRecords = (size) => [
  repeatTo(size, () => "[x1 a]"),
  repeatTo(size, (at) => `[Player${at} "a b c"]\n`),
  repeatTo(size, (at) => `${at}. A {x}\n\nAb\n`),
  `[Event "${"a ".repeat(size / 2 - 10)}"]`,
  `[${"a".repeat(size - 10)} "a"]`,
  "[".repeat(size),
];
