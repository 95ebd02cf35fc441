import { readFileSync } from "node:fs";
import { expect, expectBoards, pit, playable, test } from "./fixtures.js";
import { action, expectSound, openMoves, remoteRoom, story } from "./table.js";

const row = (page, number) => page.locator(`.move[data-move="${number}"]`);

async function expectPast(page, number, { pits }) {
  await page.locator(`[data-at="${number}"] .replay`).waitFor();
  const counts = await page.locator(".replay .pit .count").allTextContents();
  expect(counts.map(Number)).toEqual([...pits.south, ...pits.north]);
}

test("a replay steps through the game while play goes on", async ({ server, visitor }) => {
  const page = await visitor();
  const { id, move } = await remoteRoom(page, server);
  const states = [await server.state(id), await move(), await move(), await move()];
  await expectBoards([page], states[3]);
  await openMoves(page);
  await page.keyboard.press("Escape");
  await expect(playable(page).first()).toBeVisible();

  await openMoves(page);
  await expectSound(page);
  await row(page, 2).click();
  await expectPast(page, 2, states[2].board);
  await expect(page.locator(".told")).toContainText("North played pit a.");
  await expect(page.locator(".replay :is([data-pit], [data-seeds])")).toHaveCount(0);
  await expect(pit(page, "south", 0)).toBeHidden();
  await expect(playable(page)).toHaveCount(0);
  await page.keyboard.press(`${states[3].legal[0] + 1}`);
  await action(page, "back").click();
  await expectPast(page, 1, states[1].board);
  await page.keyboard.press("Home");
  await expectPast(page, 0, states[0].board);
  await page.keyboard.press("ArrowRight");

  states.push(await move());
  expect(states[4].ply).toBe(4);
  await expect(action(page, "live")).toHaveText("Back: 1 new move");
  await expectPast(page, 1, states[1].board);
  await expectSound(page);
  await page.keyboard.press("End");
  await expectPast(page, 4, states[4].board);
  await page.keyboard.press("Escape");
  await expect(playable(page).first()).toBeVisible();
  await expectBoards([page], states[4]);
});

/** Leaves the page watching, with the list of moves open. */
async function watchAfterTwoMoves(page, server) {
  const { move, send } = await remoteRoom(page, server);
  const first = await move();
  await move();
  await page.goto(`${server.url}/r/${first.watch_id}`);
  await page.getByRole("button", { name: "Just watch" }).click();
  await openMoves(page);
  return { first, move, send };
}

test("a watcher's replay survives a takeback, a resignation and a rematch", async ({ server, visitor }) => {
  const page = await visitor();
  const { first, move, send } = await watchAfterTwoMoves(page, server);
  await move();
  await expect(row(page, 3)).toBeVisible();
  await send({ type: "offer", kind: "takeback" });
  await expect(row(page, 3)).toBeHidden();
  await row(page, 2).click();
  await send({ type: "offer", kind: "takeback" });
  await expectPast(page, 1, first.board);
  const other = await move(-1);
  await expect(action(page, "forward")).toBeEnabled();
  await action(page, "forward").click();
  await expectPast(page, 2, other.board);

  await action(page, "live").click();
  await expectBoards([page], await send({ type: "resign" }));
  await expect(story(page)).toHaveText("North played pit f.");
  await expectBoards([page], await send({ type: "offer", kind: "rematch" }));
  await expect(story(page)).toHaveText("");
  await openMoves(page);
  await expect(page.locator(".move")).toHaveCount(1);
  await page.getByRole("combobox", { name: "Game", exact: true }).selectOption("Game 1");
  await row(page, 1).click();
  await expectPast(page, 1, first.board);

  await openMoves(page);
  await expect(action(page, "analyse")).toHaveAttribute("href", `${server.url}/study#room=${first.watch_id}&n=1&at=1`);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the record" }).click();
  const body = readFileSync(await (await download).path());
  const record = await (await fetch(`${server.url}/api/records`, { method: "POST", body })).json();
  expect(record.moves).toMatchObject([first.last_move, other.last_move]);
});

test("a rematch leaves a watcher on the move that they chose", async ({ server, visitor }) => {
  const page = await visitor();
  const { first, send } = await watchAfterTwoMoves(page, server);
  await row(page, 1).click();
  await send({ type: "resign" });
  const { version } = await send({ type: "offer", kind: "rematch" });
  await page.locator(`.table[data-version="${version}"]`).waitFor({ state: "attached" });
  await openMoves(page);
  await expect(page.getByRole("combobox", { name: "Game", exact: true })).toHaveValue("1");
  await expectPast(page, 1, first.board);
});

test("one missed move plays by itself, and more are offered", async ({ server, visitor }) => {
  const page = await visitor();
  const { url, move } = await remoteRoom(page, server);
  await page.goto("about:blank");
  await move(2);
  await page.goto(url);
  // Only the steps tell of the extra move.
  await expect(story(page)).toContainText("moves again");
  await expect(action(page, "missed")).toBeHidden();

  await page.goto("about:blank");
  const [second, third] = [await move(), await move()];
  await page.goto(url);
  await expect(action(page, "missed")).toHaveText("Show what I missed (2)");
  await expectSound(page);
  await action(page, "missed").click();
  await expectPast(page, 2, second.board);
  await expect(playable(page).first()).toBeVisible();
  await expectBoards([page], third);
  await expect(action(page, "missed")).toBeHidden();
  await page.reload();
  await expectBoards([page], third);
  await expect(action(page, "missed")).toBeHidden();
  await page.goBack();
  await expect(page).toHaveURL("about:blank");
});

test("moves that did not load are told of, and are asked for again", async ({ server, visitor }) => {
  const page = await visitor();
  await page.route("**/moves?*", (route) => route.abort());
  await (await remoteRoom(page, server)).move();
  await action(page, "moves").click();
  await expect(page.getByText("The moves did not load.")).toBeVisible();
  await page.unrouteAll();
  await expect(row(page, 1)).toHaveText("A");
});
