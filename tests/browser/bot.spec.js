// The example bot needs no browser, only Node.js and the real server.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { inRepository } from "../support/repository.js";
import { expect, test } from "./fixtures.js";

const BOT = inRepository("examples/bot.js");
const FLAGS = globalThis.WebSocket ? [] : ["--experimental-websocket"];

const bot = (link) => promisify(execFile)(process.execPath, [...FLAGS, BOT, link], { timeout: 60_000 });

test("the example bot plays every game to its end, through a restart of the server", async ({ server }) => {
  const { games } = await (await fetch(`${server.url}/api/games`)).json();
  const options = { pallankuzhi: { rounds: 2, claim: "manual" } };
  const rooms = [];
  for (const { name } of games) {
    rooms.push(await server.createRoom({ game: name, options: options[name], first: "north" }));
  }
  const guests = rooms.map(({ url }) => bot(url));
  for (const { id } of rooms) await expect.poll(async () => (await server.state(id)).board.turn).toBe("south");
  await server.kill();
  await server.start();

  for (const [index, { id, url, token }] of rooms.entries()) {
    const [south, north] = await Promise.all([bot(`${url}#seat=${token}`), guests[index]]);
    const { result, board } = await server.state(id);
    const verdict = `${result.winner ?? "nobody"} wins (seeds), ${board.stores.south} to ${board.stores.north}\n`;
    expect([south.stdout, north.stdout]).toEqual([verdict, verdict]);
    expect(north.stderr).toContain("Trying again");
  }
});

test("the example bot says why it cannot play", async ({ server }) => {
  const { url, watch_url } = await server.createRoom({ game: "kalah", mode: "local" });
  await Promise.all([
    expect(bot(url)).rejects.toThrow(/bot: .*seat/),
    expect(bot(watch_url)).rejects.toThrow(/bot: .*watch/),
    expect(bot(server.url)).rejects.toThrow("bot: give a room's link"),
  ]);
});
