import { expect, expectBoards, pit, playable, shownBoard, stateHere, test } from "./fixtures.js";
import { action, expectSound, remoteRoom, story } from "./table.js";

/** South's last pit brings north's first to four, and stops. North's last merely holds four. */
const A_FOUR = {
  pits: { south: [2, 0, 0, 0, 0, 0, 1], north: [3, 0, 0, 0, 0, 0, 4] },
  stores: { south: 23, north: 23 },
  turn: "south",
  open: { south: 7, north: 7 },
  round: 1,
};

test("the second player may swap, and the seeds fly across", async ({ server, visitor }) => {
  const page = await visitor({ reducedMotion: "no-preference" });
  const { id, move } = await remoteRoom(page, server, { options: { pie: true } });
  await expect(action(page, "swap")).toBeHidden();
  const { board } = await move(-1);
  await expect(page.getByText("You may swap")).toBeVisible();
  await expectSound(page);
  const flight = page.waitForFunction(() => document.querySelectorAll(".seed.flying").length === 48);
  await action(page, "swap").click();
  await flight;
  await expect(page.locator(".spoken")).toContainText("North swapped: the rows and stores changed places.");
  const state = await server.state(id);
  expect(state.board.pits).toEqual({ south: board.pits.north, north: board.pits.south });
  await expectBoards([page], state);
  await expect(action(page, "swap")).toBeHidden();
});

test("a four must be spotted, and a count tells its own story", async ({ server, visitor }) => {
  const page = await visitor();
  const room = { game: "pallankuzhi", options: { claim: "manual" }, position: A_FOUR };
  const { id, move, send } = await remoteRoom(page, server, room);
  await expect(action(page, "claim")).toBeEnabled();
  const before = await move(-1);
  expect(before.claimable).toEqual([0]);
  await expectBoards([page], before);

  await action(page, "claim").click();
  await expect(playable(page)).toHaveCount(7);
  await expectSound(page);
  await pit(page, "north", 6).click();
  await expect(page.getByText("Pit g has no four to claim")).toBeVisible();
  await expect(playable(page), "a wrong claim stays in claim mode").toHaveCount(7);
  await action(page, "claim").click();
  // Sowing is as good here, so the real answer is cut down to its claim.
  await page.route("**/hint", async (route) => {
    const hint = await (await route.fetch()).json();
    await route.fulfill({ json: { ...hint, moves: hint.moves.filter(({ kind }) => kind === "claim") } });
  });
  await action(page, "hint").click();
  await expect(page.locator(".story-prompt")).toContainText("Look for a four to claim.");
  await expect(page.locator("[data-best]")).toHaveCount(0);
  expect((await server.state(id)).turn_id).toBe(before.turn_id);

  await action(page, "claim").press("Enter");
  await expect(page.locator(".story-prompt")).toContainText("Pick the pit");
  await page.keyboard.press("1");
  await expect(story(page)).toContainText("North claimed pit a. North banks 4 seeds");
  await expectBoards([page], await server.state(id));
  await expect(action(page, "claim")).toBeEnabled();

  await expectBoards([page], await send({ type: "offer", kind: "count" }));
  await expect(story(page)).toHaveText("Play stops, and the seeds are counted.");
  const { stores } = (await server.state(id)).board;
  await action(page, "review").click();
  await page.locator('[data-move="3"]', { hasText: "count" }).click();
  await page.locator('[data-at="3"]').waitFor();
  expect((await shownBoard(page)).stores, "the replay reaches the counted score").toEqual(stores);

  await page.locator('[data-move="1"]').click();
  await action(page, "menu").click();
  await action(page, "play-from-here").click();
  await page.locator('[data-mode="local"]').click();
  await page.locator(".screen").waitFor();
  expect((await stateHere(page)).claimable, "the four still waits").toEqual([0]);
});
