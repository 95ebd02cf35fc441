// All that a browser keeps: through an upgrade, an erasure, blocked storage, and to another device.

import { send, table, waitingRoom } from "../support/players.js";
import {
  blockStorage,
  choose,
  expect,
  headline,
  keptValue,
  press,
  seatCookies,
  sitButton,
  startFromHome,
  test,
} from "./fixtures.js";
import { action } from "./table.js";

const NOW = new Date(2026, 4, 20, 12);
const withStorage = (origin, values) => ({
  storageState: {
    cookies: [],
    origins: [
      {
        origin,
        localStorage: Object.entries(values).map(([key, value]) => ({
          name: `siembra.${key}`,
          value: typeof value === "string" ? value : JSON.stringify(value),
        })),
      },
    ],
  },
});

/** A browser as release 5067068 left it, with a game, two tournaments and some progress. */
async function oldBrowser(server, visitor, site = server.url) {
  const room = await table(server);
  const held = await send(server, "POST", "tournaments", { game: "kalah", name: "Held" });
  const joined = await send(server, "POST", "tournaments", { game: "oware", name: "Joined" });
  const pupil = await send(server, "POST", `tournaments/${joined.id}/players`, { name: "Mei" });
  const listed = ({ id, watch_id }, name, game) => ({ id, watch_id, name, game });
  const page = await visitor(
    withStorage(site, {
      games: [{ id: room.id, game: "kalah", seats: ["south"], mode: "online", watch_id: room.watch_id }],
      [`seat.${room.id}`]: room.token,
      tournaments: [listed(held, "Held", "kalah"), listed(joined, "Joined", "oware")],
      [`organiser.${held.id}`]: held.token,
      [`seat.${joined.id}`]: pupil.token,
      seen: [[room.id, 1, 0, 2, null]],
      ladder: [{ game: "kalah", beaten: 3, won: 4, drawn: 0, lost: 2 }],
      counted: ["0123456789ab.1"],
      streak: ["2026-05-20", 6],
      "solved.kalah": [1, 2, 420],
      name: "மீனா",
      theme: "dark",
      speed: "fast",
      alerts: "off",
      language: "en",
    }),
  );
  await page.clock.setFixedTime(NOW);
  return { page, room, held, joined };
}

async function expectAllThere(page, site, { room, held, joined }) {
  await page.goto(site);
  await expect(page.locator(`[data-room="${room.id}"]`)).toContainText("Your turn");
  await expect(page.locator("[data-tournament] strong")).toHaveText(["Joined", "Held"]);
  await expect(page.locator(".leading .climb")).toHaveText("Won 4 · drawn 0 · lost 2");
  await expect(action(page, "daily")).toContainText("Streak: 6 days.");
  await expect(page.getByRole("link", { name: "Puzzles" })).toHaveAttribute("href", `${site}/puzzles/kalah-3`);
  await expect(page.locator('.leading [name="name"]')).toHaveValue("மீனா");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  expect(await keptValue(page, "setting.alerts")).toBe("off");
  await page.goto(`${site}/t/${held.id}`);
  await expect(action(page, "start")).toBeVisible();
  await page.goto(`${site}/t/${joined.id}`);
  await expect(page.locator(".own")).toContainText("Mei");
  await page.goto(`${site}/r/${room.id}`);
  await expect(headline(page)).toHaveText("Your turn");
}

test("what 5067068 left is migrated, and all of it outlives an erasure", async ({ server, visitor }) => {
  const old = await oldBrowser(server, visitor);
  const { page } = old;
  await expectAllThere(page, server.url, old);
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => !key.startsWith("siembra.v2.")))).toEqual(
    [],
  );
  await page.goto(`${server.url}/about`, { waitUntil: "networkidle" });
  await page.evaluate(() => localStorage.clear());
  await expectAllThere(page, server.url, old);
});

test("what d4bf42b left is migrated, with the token of a game that had left the list", async ({ server, visitor }) => {
  const [listed, unlisted] = [await table(server), await table(server)];
  await listed.south.move(0);
  const page = await visitor(
    withStorage(server.url, {
      games: [{ id: listed.id, game: "kalah", seats: ["north"] }],
      [`seat.${listed.id}`]: listed.north.token,
      [`seat.${unlisted.id}`]: unlisted.token,
      [`trusted.${listed.id}`]: "9",
      seen: [[listed.id, 1, 0]],
      level: "hard",
      sound: "off",
    }),
  );
  await page.goto(server.url);
  await expect(page.getByLabel("Computer's level")).toHaveValue("hard");
  await page.locator(`[data-room="${listed.id}"] a`).click();
  await expect(page.locator(".latest")).toHaveText("(just now) South played pit A.");
  expect([await keptValue(page, `trusted.${listed.id}`), await keptValue(page, "setting.sound")]).toEqual([9, "off"]);
  await page.goto(unlisted.url);
  await expect(headline(page)).toHaveText("Your turn");
});

test("one link made at localhost carries all of it to plain http, through a failed request", async ({
  server,
  visitor,
}) => {
  const site = `http://siembra.test:${server.port}`;
  const old = await oldBrowser(server, visitor);
  await old.page.goto(server.url);
  await action(old.page, "carry").click();
  const link = await old.page.locator('[data-link="carry"]').inputValue();
  expect(link).toMatch(/\/#games=[0-9a-f]{32}$/);

  const other = await visitor();
  await other.clock.setFixedTime(NOW);
  await other.route("**/api/transfers/*", (route) => route.abort());
  await other.goto(link.replace(server.url, site));
  await expect(other.getByRole("dialog")).toContainText("The server cannot be reached.");
  await other.reload();
  await other.unrouteAll();
  await expect(other.locator("[data-room]")).toHaveCount(1);
  await expect(other.getByRole("dialog")).toHaveCount(0);
  await expectAllThere(other, site, old);
});

test("thirty games all get their cookies", async ({ server, visitor }) => {
  const rooms = await Promise.all(Array.from({ length: 30 }, () => waitingRoom(server)));
  const tokens = Object.fromEntries(rooms.map(({ id, token }) => [`seat.${id}`, token]));
  const games = rooms.map(({ id }) => ({ id, game: "kalah", seats: ["south"], mode: "online" }));
  const [page, other] = [await visitor(withStorage(server.url, { games, ...tokens })), await visitor()];
  await page.goto(server.url);
  await action(page, "carry").click();
  await other.goto(await page.locator('[data-link="carry"]').inputValue());
  await seatCookies(other).toBe(30);
});

test("a long address still has its QR code", async ({ server, visitor }) => {
  await server.configure("--public-url", `https://${"long.".repeat(20)}example/mancala`);
  const page = await visitor();
  await startFromHome(page, server.url, { game: "kalah" });
  await page.goto(server.url);
  await action(page, "carry").click();
  await expect(page.locator('[data-link="carry"]')).toHaveValue(/^https:\/\/long\./);
  await expect(page.locator(".carry img.qr")).toBeVisible();
});

test("with local storage blocked, a maker who comes back in a new tab has their seat", async ({ server, visitor }) => {
  const page = await visitor();
  await page.context().addInitScript(blockStorage);
  const id = await startFromHome(page, server.url, { game: "kalah" });
  await seatCookies(page).toBe(1);
  const later = await page.context().newPage();
  await later.goto(server.url);
  await later.locator(`[data-room="${id}"] a`).click();
  await expect(later.locator('[data-link="invite"]')).toBeVisible();
  await expect(sitButton(later)).toHaveCount(0);
});

test("a seat's link that was cut short is not kept, and does not block the whole one", async ({ server, visitor }) => {
  const [page, room] = [await visitor(), await table(server)];
  await page.goto(`${room.url}#seat=${room.token.slice(0, -4)}`);
  await expect(page.locator(".prompt")).toContainText("It may have been cut short.");
  expect(await page.evaluate(() => JSON.stringify({ ...localStorage }))).not.toContain(room.token.slice(0, -4));
  await page.goto(`${room.url}#seat=${room.token}`);
  await expect(headline(page)).toHaveText("Your turn");
  await page.goto(`${room.url}#seat=${room.north.token}`);
  await expect(page.locator(".prompt")).toContainText("This device already has a seat here");
  await press(page, "OK");
  await expect(headline(page)).toHaveText("Your turn");
});

test("a game against the computer is counted once, wherever it is opened again", async ({ server, visitor }) => {
  const [page, other] = [await visitor(), await visitor()];
  await startFromHome(page, server.url, { game: "kalah", mode: "computer" });
  await choose(page, "resign");
  await action(page, "confirm").click();
  await page.locator(".result").waitFor();
  await choose(page, "carry");
  await other.goto(await page.locator('[data-link="carry"]').inputValue());
  await other.locator(".screen[data-seated] .result").waitFor();
  await other.reload();
  await other.locator(".screen[data-seated] .result").waitFor();
  expect(await keptValue(other, "climb.kalah")).toEqual({ beaten: 0, won: 0, drawn: 0, lost: 1 });
});

test("a device that plays the other side says that it keeps its own seat", async ({ server, visitor }) => {
  const [room, south, north] = [await table(server), await visitor(), await visitor()];
  await south.goto(`${room.url}#seat=${room.token}`);
  await north.goto(`${room.url}#seat=${room.north.token}`);
  await expect(headline(north)).toHaveText("South's turn");
  await choose(south, "carry");
  await north.goto(await south.locator('[data-link="carry"]').inputValue());
  await expect(north.getByRole("dialog")).toContainText("already plays the other side");
  await expect(headline(north)).toHaveText("South's turn");
});

test("with local storage blocked, the options outlive Rules and Back", async ({ server, visitor }) => {
  const page = await visitor();
  await page.addInitScript(blockStorage);
  await page.goto(server.url);
  await page.getByLabel("Computer's level").selectOption("hard");
  await page.reload();
  await page.getByRole("link", { name: "Rules", exact: true }).click();
  await page.locator("#try").waitFor();
  await page.goBack();
  await expect(page.getByLabel("Computer's level")).toHaveValue("hard");
});
