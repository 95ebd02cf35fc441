import { table } from "../support/players.js";
import {
  audit,
  expect,
  headline,
  keptValue,
  openRoom,
  play,
  press,
  seatCookies,
  seatTwo,
  startFromHome,
  stateHere,
  switchTo,
  test,
} from "./fixtures.js";

const row = (page, id) => page.locator(`[data-room="${id}"]`);

test("two taps make a link, for one round unless more is chosen", async ({ server, visitor }) => {
  const page = await visitor();
  await page.goto(server.url);
  await page.getByRole("button", { name: "Pallankuzhi" }).click();
  await expect(page.getByRole("radio")).toHaveCount(3);
  await expect(page.getByRole("button", { name: "Play the computer" })).toBeInViewport();
  await page.getByRole("button", { name: "Invite a friend" }).click();
  const link = await page.locator('[data-link="invite"]').inputValue();
  expect((await server.state(link.split("/").at(-1))).options.rounds).toBe(1);
  for (const rounds of [3, null]) {
    const id = await startFromHome(page, server.url, { game: "pallankuzhi", options: { rounds } });
    expect((await server.state(id)).options.rounds).toBe(rounds);
  }
});

test("your games stay fresh and are counted in the title, and removing one can be undone", async ({
  server,
  visitor,
}) => {
  const [south, north] = [await visitor(), await visitor()];
  const id = await seatTwo(server, south, north);
  await expect(south).toHaveTitle(/^● Your turn/);
  await north.goto(server.url);
  await expect(row(north, id)).toContainText("Their turn");
  await play(south, server, id, 0);
  await expect(row(north, id)).toContainText("Your turn moved just now");
  await expect(north).toHaveTitle(/^\(1\) /);
  await audit(north, "your games");

  await seatCookies(north).toBe(1);
  await row(north, id).getByRole("button").click();
  await seatCookies(north).toBe(0);
  await expect(async () => {
    await press(north, "Undo");
    expect(await row(north, id).count()).toBe(1);
  }).toPass();
  await seatCookies(north).toBe(1);
  await row(north, id).getByRole("link", { name: "Your turn" }).click();
  await expect(headline(north)).toHaveText("Your turn");

  await north.goto(server.url);
  await row(north, id).getByRole("button").click();
  await north.goto(`${server.url}/r/${id}`);
  await expect(north.getByText("Both seats are taken")).toBeVisible();
});

test("a person's game comes before later ones with the computer, which fold away", async ({ server, visitor }) => {
  const [page, friend] = [await visitor(), await visitor()];
  const ids = [await seatTwo(server, page, friend)];
  while (ids.length < 5) ids.push(await openRoom(page, server, { mode: "computer" }));
  await page.route(`**/api/rooms/${ids[1]}`, (route) => route.fulfill({ status: 404, body: "Not Found" }));
  const gone = { status: 404, json: { error: { code: "room_not_found" } } };
  await page.route(`**/api/rooms/${ids[2]}`, (route) => route.fulfill(gone));
  await page.goto(server.url);
  await expect(page).toHaveTitle(/^\(4\) /);
  await expect(page.locator("[data-room]").first()).toHaveAttribute("data-room", ids[0]);
  await page.getByText("Older games (2)").click();
  await expect(page.locator("details .standing")).toHaveText(["Your turn", "No longer exists"]);
  await expect(page.locator(`[data-room="${ids[1]}"] small`)).toContainText("Could not be checked");
});

test("a damaged list of games does not stop the page", async ({ server, visitor }) => {
  const page = await visitor();
  await page.addInitScript(() => localStorage.setItem("siembra.games", "[null"));
  const id = await startFromHome(page, server.url, { game: "kalah" });
  expect(await keptValue(page, `seat.${id}`)).toMatchObject({ game: "kalah" });
});

test("what was chosen outlasts the rules, another language and the game's own tab, and is in view", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  await page.goto(server.url);
  await page.getByText("Options").click();
  await page.locator('[name="seeds"]').selectOption("6");
  const level = page.locator('[name="level"]');
  await expect(level.locator("option")).toHaveText([
    "Step 1",
    "2 · Easy",
    "Step 3",
    "Step 4",
    "5 · Medium",
    "Step 6",
    "Step 7",
    "8 · Hard",
  ]);
  await level.selectOption("6");
  await page.getByRole("link", { name: "Rules" }).click();
  await page.locator("article").waitFor();
  await page.goBack();
  await page.locator('[data-choose="kalah"]').click();
  await page.reload();
  await switchTo(page, "es");
  await expect(page.locator(".chosen")).toContainText("6 semillas");
  await page.locator('[data-mode="computer"]').click();
  await expect(page).toHaveURL(/\/r\//);
  expect(await stateHere(page)).toMatchObject({ strength: 6, options: { seeds: 6 } });
});

test("left open overnight, it leads to the new day's puzzle", async ({ server, visitor }) => {
  const page = await visitor();
  await page.clock.install({ time: new Date(2026, 4, 20, 23, 50) });
  await page.addInitScript(() => localStorage.setItem("siembra.v2.streak.daily", '[1,{"day":"2026-05-20","count":2}]'));
  await page.goto(server.url);
  const daily = page.locator('[data-action="daily"]');
  await expect(daily).toContainText("Solved.");
  await page.clock.fastForward("11:00");
  await expect(daily).toHaveAttribute("href", /2026-05-21$/);
  await expect(daily).toContainText("Find the way to win. Streak: 2 days.");
});

test("a game that ended unseen is marked, unnamed friends differ, and every removal can be undone", async ({
  server,
  visitor,
}) => {
  const [page, rooms] = [await visitor(), []];
  await page.clock.install();
  while (rooms.length < 5) {
    rooms.push(await table(server, { name: null }));
    await page.goto(`${rooms.at(-1).url}#seat=${rooms.at(-1).token}`);
    await expect(headline(page)).toHaveText("Your turn");
  }
  await page.goto(server.url);
  await rooms[0].north.say({ type: "resign" });
  await expect(row(page, rooms[0].id)).toContainText("New: You won");
  expect(new Set(await page.locator(".yours .title").allTextContents()).size).toBe(5);
  await row(page, rooms[0].id).getByRole("link").click();
  await page.locator(".result").waitFor();
  await page.goto(server.url);
  await expect(page.getByText("Older games (1)")).toBeVisible();

  for (const { id } of rooms.slice(1, 4)) await row(page, id).getByRole("button").click();
  for (const { id } of [rooms[3], rooms[2]]) {
    await press(page, "Undo");
    await expect(row(page, id)).toBeVisible();
  }
  await page.clock.fastForward(20_000);
  await expect(page.locator(".undo")).toBeEmpty();
  await expect(row(page, rooms[1].id)).toHaveCount(0);
});
