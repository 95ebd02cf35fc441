import { readFileSync } from "node:fs";
import { expect, headline, openRoom, pit, play, playable, test } from "./fixtures.js";
import { openMoves } from "./table.js";

test("Oware explains a grand slam, the duty to feed and a capture, and its record opens again", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  const pits = { south: [0, 0, 0, 0, 0, 2], north: [1, 2, 0, 0, 0, 0] };
  const position = { pits, stores: { south: 21, north: 21 }, turn: "south" };
  const story = page.locator(".story");
  await openRoom(page, server, {
    game: "oware",
    position: { ...position, pits: { ...pits, south: [1, 0, 0, 0, 0, 2] } },
  });
  await pit(page, "south", 5).click();
  await expect(story).toHaveText("South played pit F. No capture: it would take every seed in that row.");

  pits.north = [1, 1, 0, 1, 0, 1];
  const id = await openRoom(page, server, { game: "oware", position });
  await play(page, server, id, 5);
  await expect(story).toContainText("The last seed made a two or a three. South captures 4 seeds. That is more");
  await expect(headline(page)).toHaveText("South wins, 25 to 23");

  pits.north = [4, 1, 0, 1, 0, 1];
  position.stores.south = 17;
  await play(page, server, await openRoom(page, server, { game: "oware", position }), 5);
  await expect(story).toContainText("North must now feed the empty row.");
  await page.reload();
  await expect(page.locator(".story-prompt")).toHaveText("Only a pit that reaches the empty row may be sown.");
  await expect(playable(page)).toHaveCount(1);

  await openMoves(page);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the record" }).click();
  const file = await download;
  expect(file.suggestedFilename()).toBe("oware-1.ogn");
  await page.goto(`${server.url}/study#record`);
  await page.getByRole("textbox").fill(readFileSync(await file.path(), "utf8"));
  await page.locator('[data-action="open"]').click();
  await expect(page.locator('.desk[data-game="oware"] [data-move="1"]')).toContainText("F");
});
