// Someone who has never seen mancala.

import { table } from "../support/players.js";
import { LANGUAGES, textsOf } from "../support/repository.js";
import { audit, choose, expect, headline, openRoom, pit, play, press, startFromHome, test } from "./fixtures.js";
import { action } from "./table.js";

const tip = (page) => page.locator(".tip");
const arrows = (page) => page.locator(".arrow:visible");
const owner = (page, side) => page.locator(`[data-store="${side}"] .owner`);

test("the stores say whose they are, and the first turn's arrows lead from each pit to the next", async ({
  server,
  visitor,
}) => {
  const [page, room] = [await visitor(), await table(server, { first: "north" })];
  await page.goto(`${room.url}#seat=${room.north.token}`);
  await expect(owner(page, "north")).toHaveText("You");
  await expect(owner(page, "south")).toHaveText("South");
  await audit(page, "a first turn");
  for (const viewport of [
    { width: 360, height: 640 },
    { width: 1280, height: 800 },
  ]) {
    await page.setViewportSize(viewport);
    for (const side of ["south", "north"]) {
      const nearest = async () => {
        const [arrow, ...pits] = await Promise.all(
          [pit(page, side, 2).locator(".arrow"), pit(page, side, 1), pit(page, side, 3)].map((one) =>
            one.boundingBox(),
          ),
        );
        const [back, ahead] = pits.map(({ x, y, width, height }) =>
          Math.hypot(x + width / 2 - arrow.x, y + height / 2 - arrow.y),
        );
        return ahead < back ? "the next" : "the one before";
      };
      await expect.poll(nearest).toBe("the next");
    }
  }
  await play(page, server, room.id, 0);
  await room.south.move(0);
  await expect(headline(page)).toHaveText("Your turn");
  await expect(arrows(page)).toHaveCount(0);
});

test("each tip comes when its rule first matters, blocks no move, and never comes back", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  const position = {
    pits: { south: [1, 0, 0, 0, 2, 1], north: [3, 3, 3, 3, 3, 3] },
    stores: { south: 0, north: 0 },
    turn: "south",
  };
  for (const texts of [["follow the arrows", "earns another move", "captures the seeds that face it"], []]) {
    const id = await openRoom(page, server, { position });
    for (const [at, move] of [5, 0, 0].entries()) {
      await expect(page.locator('.table[aria-busy="false"]')).toBeAttached();
      await (texts[at] ? expect(tip(page)).toContainText(texts[at]) : expect(tip(page)).toBeEmpty());
      const { version } = await play(page, server, id, move);
      await page.locator(`.table[data-version="${version}"]`).waitFor({ state: "attached" });
    }
  }
});

test("no game has more than three tips, in any language", () => {
  for (const texts of LANGUAGES.map(textsOf)) {
    // A claim's tip stands in for that of a four.
    const games = Object.keys(texts).flatMap((key) => key.match(/^game\.(\w+)\.tip\.(?!claim)/)?.[1] ?? []);
    expect(new Set(games).size).toBe(8);
    expect(Math.max(...games.map((game) => games.filter((other) => other === game).length))).toBe(3);
  }
});

test("a newcomer opens against the computer, and anyone can say who starts", async ({ server, visitor }) => {
  const page = await visitor({ engine: false });
  await page.goto(server.url);
  await page.locator('[data-choose="pallankuzhi"]').click();
  const asked = page.waitForRequest("**/api/rooms");
  await page.locator('[data-mode="computer"]').click();
  expect((await asked).postDataJSON()).toMatchObject({ first: "south", strength: 2 });
  await expect(headline(page)).toHaveText("Your turn");

  await page.goto(server.url);
  await page.getByText("Options").click();
  await page.getByRole("group", { name: "Who starts" }).getByLabel("They do").check();
  await page.locator('[data-mode="local"]').click();
  await expect(headline(page)).toHaveText("North's turn");
});

test("two people at one device give their names, and have no draw to offer", async ({ server, visitor }) => {
  const page = await visitor({ engine: false });
  const id = await startFromHome(page, server.url, { game: "kalah", mode: "local" });
  await action(page, "names").click();
  await page.getByRole("textbox", { name: "South" }).fill("Amma");
  await page.getByRole("textbox", { name: "North" }).fill("Kavin");
  await press(page, "Save");
  await expect(owner(page, "north")).toHaveText("Kavin");
  expect((await server.state(id)).names).toEqual({ south: "Amma", north: "Kavin" });
  await choose(page, "rename");
  await expect(page.getByRole("textbox", { name: "South" })).toHaveValue("Amma");
  await page.keyboard.press("Escape");
  await action(page, "menu").click();
  await expect(action(page, "resign")).toBeVisible();
  await expect(action(page, "draw")).toHaveCount(0);
});

test("a tip gives way to the next rule, and the second player's first turn has arrows", async ({ server, visitor }) => {
  const position = {
    pits: { south: [1, 0, 3, 0, 0, 1], north: [3, 3, 3, 3, 3, 3] },
    stores: { south: 0, north: 0 },
    turn: "south",
  };
  const page = await visitor();
  await openRoom(page, server);
  await action(page, "tip-read").click();
  const room = await table(server, { position, first: undefined });
  await page.goto(`${room.url}#seat=${room.north.token}`);
  await expect(headline(page)).toHaveText("South's turn");
  await room.south.move(5);
  await expect(tip(page)).toContainText("earns another move");
  await room.south.move(0);
  await expect(tip(page)).toContainText("captures the seeds that face it");
  await expect(arrows(page)).not.toHaveCount(0);
});
