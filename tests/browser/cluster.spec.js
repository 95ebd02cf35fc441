import { createDatabase } from "../support/postgres.js";
import { Server } from "../support/server.js";
import { test as base, expect, expectBoards, headline, play, sitButton, startFromHome } from "./fixtures.js";
import { Caddy } from "./proxies.js";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  database: async ({}, use) => {
    const { url, drop } = createDatabase();
    await use(url);
    drop();
  },

  nodes: async ({ database }, use) => {
    const flags = ["--trusted-proxy", "127.0.0.1", "--metrics-listen", "127.0.0.1:0"];
    const nodes = [new Server({ database, flags }), new Server({ database, flags })];
    await Promise.all(nodes.map((node) => node.start()));
    await use(nodes);
    for (const node of nodes) await node.remove();
  },

  caddy: async ({ nodes }, use) => {
    const caddy = new Caddy();
    await caddy.balance("Caddyfile-cluster", nodes);
    await use(caddy);
    await caddy.remove();
  },
});

test("a game goes on when the node that holds its sockets is killed", async ({ nodes, caddy, visitor }) => {
  const [doomed, survivor] = nodes;
  const [south, north] = [await visitor(), await visitor()];
  const move = async (node) => {
    const { board, legal } = await node.state(id);
    await expectBoards([south, north], await play({ south, north }[board.turn], node, id, legal[0]));
  };

  // With one node down, both sockets land on the other.
  await survivor.kill();
  await caddy.missed(survivor);
  const id = await startFromHome(south, caddy.origin, { game: "kalah" });
  await north.goto(`${caddy.origin}/r/${id}`);
  await sitButton(north).click();
  await expect(headline(south)).toContainText("turn");
  await move(doomed);

  await survivor.start();
  const missesOnSurvivor = async () => {
    await south.evaluate(() => fetch("/api/nothing").then((answer) => answer.text()));
    return survivor.metric('siembra_errors_total{code="not_found"}');
  };
  await expect.poll(missesOnSurvivor, { intervals: [100] }).toBeGreaterThan(0);
  expect(await doomed.metric("siembra_sockets")).toBe(2);
  expect(await survivor.metric("siembra_sockets")).toBe(0);
  const before = await doomed.state(id);

  const killedAt = performance.now();
  await doomed.kill();
  await expect.poll(() => survivor.metric("siembra_sockets"), { intervals: [10] }).toBe(2);
  expect(await survivor.state(id)).toMatchObject({ version: before.version, board: before.board });
  await move(survivor);
  console.log(`From kill -9 to the next move on both screens: ${Math.round(performance.now() - killedAt)} ms`);

  // The other player kept their seat too.
  while ((await survivor.state(id)).board.turn === before.board.turn) await move(survivor);
  await move(survivor);
});
