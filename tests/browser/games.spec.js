import { audit, expect, openRoom, pit, startFromHome, test } from "./fixtures.js";

const board = (south, north, stores, more) => ({
  pits: { south, north },
  stores: { south: stores[0], north: stores[1] },
  turn: "south",
  ...more,
});

test("every game starts from the home page, and its room loads no other game's files", async ({ server, visitor }) => {
  const page = await visitor({ engine: false });
  const { games } = await (await fetch(`${server.url}/api/games`)).json();
  for (const { name } of games) {
    const id = await startFromHome(page, server.url, { game: name, mode: "local" });
    const files = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.name));
    expect(files.flatMap((file) => file.match(/\/games\/(\w+)/)?.[1] ?? [])).toEqual([name, name]);
    await page.keyboard.press("2");
    await expect.poll(async () => (await server.state(id)).ply).toBe(1);
    await expect(page.locator("main")).not.toContainText(/(game|note|story|board)\.[a-z_]+/);
  }
});

test("Toguz on a phone has pits to hit, and a tuzdyk that is told and kept", async ({ server, visitor }) => {
  const page = await visitor({ reducedMotion: "no-preference" });
  const position = board([41, 3, 0, 6, 2, 7, 1, 4, 4], [4, 6, 2, 3, 8, 1, 5, 0, 40], [10, 10]);
  await openRoom(page, server, { game: "toguz", position });
  for (const one of await page.locator(".table .pit:visible").all()) {
    const { width, height } = await one.boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(40);
  }
  await expect(pit(page, "south", 0).locator("[data-odd]")).toHaveText("41");
  await pit(page, "south", 8).click();
  await expect(page.locator(".stories")).toContainText("wins pit 3 as a tuzdyk");
  await page.reload();
  await expect(page.locator(".stories")).toContainText("wins pit 3 as a tuzdyk");
  await expect(pit(page, "north", 2)).toHaveAttribute("aria-label", "North, pit 3: the other side's tuzdyk");
  await audit(page, "Toguz");
});

test("a round of Congkak burns pits from the left", async ({ server, visitor }) => {
  const page = await visitor();
  await openRoom(page, server, {
    game: "congkak",
    position: board([0, 0, 0, 0, 0, 0, 1], [0, 2, 0, 0, 0, 0, 3], [64, 28]),
  });
  await pit(page, "south", 6).click();
  await expect(page.getByRole("img", { name: "Pits a to c are burnt" })).toBeVisible();
  await expect(page.locator('.pit[data-marked="burnt"]:visible')).toHaveCount(3);
});

test("the editor sets a tuzdyk, and its link keeps it", async ({ server, visitor }) => {
  const page = await visitor();
  await page.goto(`${server.url}/study#game=toguz&edit=1`);
  await page.locator('[name="tuzdyk-south"]').fill("1");
  for (const side of ["south", "north"]) await page.locator(`[name="tuzdyk-${side}"]`).fill("3");
  await page.locator('[data-action="done"]').click();
  await expect(page.getByRole("alert")).toHaveText("The two tuzdyks cannot have the same number.");
  await page.locator('[name="tuzdyk-north"]').fill("0");
  await expect(page.locator(".total")).toHaveText("153 seeds in all");
  await page.locator('[data-action="done"]').click();
  await expect(pit(page, "north", 2)).toHaveAttribute("data-marked", "tuzdyk");
  await page.reload();
  await expect(page.locator("[data-marked]")).toHaveCount(1);
});

test("options that do not go together are named", async ({ server, visitor }) => {
  const page = await visitor();
  await page.goto(server.url);
  await page.locator('[data-choose="pallankuzhi"]').click();
  await page.getByText("Options").click();
  await page.locator('[name="fours"]').selectOption("sower");
  await page.locator('[name="claim"]').selectOption("manual");
  await page.locator('[data-mode="local"]').click();
  await expect(page.getByRole("alert")).toContainText("Fours can be claimed only");
});

test("every move of a long turn by the computer is shown", async ({ server, visitor }) => {
  const page = await visitor({ reducedMotion: "no-preference" });
  const position = board([0, 0, 0, 0, 0, 0, 1], [1, 0, 0, 1, 0, 0, 0], [50, 45]);
  const options = { style: "sungka", rounds: 1 };
  await openRoom(page, server, { game: "congkak", mode: "computer", options, position });
  await pit(page, "south", 6).click();
  await expect(page.locator(".story")).toContainText("You have no seeds");
  await expect(page.locator(".result")).toBeVisible();
});

test("two taps that skip a relay play no move", async ({ server, visitor }) => {
  const page = await visitor({ reducedMotion: "no-preference" });
  const position = board([6, 8, 7, 9, 5, 7, 9], [4, 7, 4, 9, 8, 8, 7], [0, 0]);
  const id = await openRoom(page, server, { game: "congkak", position });
  await pit(page, "south", 5).click();
  await expect(page.locator(".story")).toContainText("relays");
  const { board: after } = await server.state(id);
  const target = pit(page, after.turn, after.pits[after.turn].findIndex(Boolean));
  const { x, y } = await target.boundingBox();
  const [device, now] = [await page.context().newCDPSession(page), Date.now() / 1000];
  // The events carry their own times, so that a slow machine cannot stretch the gap.
  for (const timestamp of [now, now + 0.5])
    for (const type of ["mousePressed", "mouseReleased"])
      await device.send("Input.dispatchMouseEvent", {
        type,
        timestamp,
        x: x + 20,
        y: y + 20,
        button: "left",
        clickCount: 1,
      });
  await expect(target).toHaveAttribute("aria-disabled", "false");
  expect((await server.state(id)).ply).toBe(1);
});
