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
  await expect(page).toHaveTitle(/^\(3\) /);
  await expect(page.locator("[data-room]").first()).toHaveAttribute("data-room", ids[0]);
  await page.getByText("Older games (2)").click();
  await expect(page.locator("details .standing")).toHaveText(["Could not be checked", "No longer on the server"]);
});

test("a damaged list of games does not stop the page", async ({ server, visitor }) => {
  const page = await visitor();
  await page.addInitScript(() => localStorage.setItem("siembra.games", "[null"));
  const id = await startFromHome(page, server.url, { game: "kalah" });
  expect(await keptValue(page, `seat.${id}`)).toMatchObject({ game: "kalah" });
});
