import { expect, headline, openRoom, play, seatTwo, startFromHome, test } from "./fixtures.js";

const row = (page, id) => page.locator(`[data-room="${id}"]`);

test("two taps make a link, for one round unless more is chosen", async ({ server, visitor }) => {
  const page = await visitor();
  await page.goto(server.url);
  await page.getByRole("button", { name: "Pallankuzhi" }).click();
  await expect(page.getByRole("radio")).toHaveCount(3);
  await page.getByRole("button", { name: "Invite a friend" }).click();
  const link = await page.locator('[data-link="invite"]').inputValue();
  expect((await server.state(link.split("/").at(-1))).options.rounds).toBe(1);
  for (const rounds of [3, null]) {
    const id = await startFromHome(page, server.url, { game: "pallankuzhi", options: { rounds } });
    expect((await server.state(id)).options.rounds).toBe(rounds);
  }
});

test("home lists your games with whose turn it is, and forgets one", async ({ server, visitor }) => {
  const [south, north] = [await visitor(), await visitor()];
  const id = await seatTwo(server, south, north);
  await expect(south).toHaveTitle(/^● Your turn/);
  await expect(north).not.toHaveTitle(/Your turn/);
  await north.goto(server.url);
  await expect(row(north, id)).toContainText("Their turn");
  await play(south, server, id, 0);
  await north.reload();
  await row(north, id).getByRole("link", { name: "Your turn" }).click();
  await expect(headline(north)).toHaveText("Your turn");

  await north.goto(server.url);
  await row(north, id).getByRole("button").click();
  await north.getByRole("button", { name: "Keep it" }).click();
  await row(north, id).getByRole("button").click();
  await north.locator('[data-action="confirm"]').click();
  await expect(north.getByText("Your games")).toBeHidden();

  await north.goto(`${server.url}/r/${id}`);
  await expect(north.getByText("You are watching")).toBeVisible();
  await expect(north.getByText("Both seats are taken")).toBeVisible();
});

test("older games fold away, and one that cannot be checked is not called gone", async ({ server, visitor }) => {
  const page = await visitor();
  const ids = [];
  for (let count = 0; count < 4; count++) ids.push(await openRoom(page, server));
  await page.route(`**/api/rooms/${ids[3]}`, (route) => route.fulfill({ status: 404, body: "Not Found" }));
  const gone = { status: 404, json: { error: { code: "room_not_found" } } };
  await page.route(`**/api/rooms/${ids[2]}`, (route) => route.fulfill(gone));
  await page.goto(server.url);
  await expect(page.locator(".standing")).toHaveText([
    "Could not be checked",
    "No longer on the server",
    "South's turn",
  ]);
  await page.getByText("Older games (1)").click();
  await expect(row(page, ids[0])).toContainText("South's turn");
});

test("a damaged list of games does not stop the page", async ({ server, visitor }) => {
  const page = await visitor();
  await page.addInitScript(() => localStorage.setItem("siembra.games", "[null"));
  await startFromHome(page, server.url, { game: "kalah" });
  expect(await page.evaluate(() => JSON.parse(localStorage.getItem("siembra.games")))).toHaveLength(1);
});
