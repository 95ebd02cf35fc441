// What the analysis board says of a game, and what it lets the reader do with the lines that they try.

import { table } from "../support/players.js";
import { expect, pit, shownBoard, stateHere, test } from "./fixtures.js";
import { action, expectSound } from "./table.js";

const verdict = (page) => page.locator(".verdict");
const standsAt = (page, id) => page.locator(`[data-at="${id}"]`).waitFor();
const BLUNDERED = "game=kalah&from=1-0-0-0-0-2-0-0-0-0-10-0-0-6-S&moves=Fa";

/** Reviews that find each pass's mistakes, given as the seeds lost by each ply. The second waits until it is let go. */
async function stageReviews(page, passes) {
  let letGo;
  const waits = [null, new Promise((resolve) => (letGo = resolve))];
  await page.route("**/api/review", async (route) => {
    const [losses, wait] = [passes.shift(), waits.shift()];
    const json = await (await route.fetch({ postData: { ...route.request().postDataJSON(), move_ms: 1 } })).json();
    for (const [index, ply] of json.plies.entries()) {
      const loss = losses[index + 1] ?? 0;
      ply.best = { ...ply.played, margin: 0, grade: "best" };
      ply.played = { ...ply.best, margin: -loss, grade: loss ? "mistake" : "best" };
    }
    await wait;
    await route.fulfill({ json });
  });
  return letGo;
}

test("a rematch leaves the last game open to review, whose worst move is the full review's", async ({
  server,
  visitor,
}) => {
  const { id, watch_id, south, north } = await table(server);
  for (const [index, player] of [south, north, south, north, south].entries())
    await player.move([0, 0, 5, 5, 0][index]);
  await south.say({ type: "resign" });
  await south.say({ type: "offer", kind: "rematch" });
  await north.say({ type: "answer", kind: "rematch", accept: true });
  const page = await visitor({ engine: false });
  await page.goto(`${server.url}/r/${id}#seat=${south.token}`);
  await pit(page, "south", 0).waitFor();

  const finishReview = await stageReviews(page, [{ 1: 5 }, { 1: 3, 2: 7, 3: 6 }]);
  await page.goto(`${server.url}/study#room=${watch_id}&n=1`);
  await standsAt(page, 1);
  await expect(verdict(page)).toHaveText("1. A? It lost 5 seeds (estimate).");
  finishReview();
  await expect(verdict(page)).toHaveText("2. F? It lost 6 seeds (estimate). This was your worst move.");
  await page.reload();
  await standsAt(page, 3);
  for (const mistake of [1, 3]) {
    await action(page, "next-mistake").click();
    await standsAt(page, mistake);
  }
  await page.goto(`${server.url}/study#room=${watch_id}&n=2`);
  await expect(page.locator("h1")).toContainText("once it is over");
});

test("moves tried after a resignation are lines, which can be deleted, and the board turns", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  await page.goto(`${server.url}/study#game=kalah&moves=Aa&south=Ana&result=north-resign&lines=2Cc2D&at=2`);
  await standsAt(page, 2);
  await expect(page.locator(".told")).toHaveText("North played pit a.");
  await expect(action(page, "last")).toHaveAttribute("aria-disabled", "false");
  await expect(page.locator(".turn .move")).toHaveCount(2);
  await expect(page.locator(".line .move")).toHaveCount(3);
  await page.locator('[data-move="5"]').click();
  await expect(page.locator(".told")).toContainText(/^Ana could play D\./);
  await action(page, "delete-line").click();
  await standsAt(page, 2);
  await action(page, "turn").click();
  await expect(page).toHaveURL(/lines=2Cc&near=north&at=2$/);
  await page.reload();
  await expect(page.locator('[data-row="north"]')).toHaveAttribute("data-place", "near");
  await expect(page.locator(".line .move")).toHaveText(["C", "c"]);
});

test("a long link holds all of the game, its result and its lines", async ({ server, visitor }) => {
  const page = await visitor();
  const names = new URLSearchParams({ south: "கயல்விழி".repeat(4), north: "இளங்கோவன்".repeat(4) });
  const link = `${server.url}/study#game=kalah&moves=AaCc&${names}&result=north-resign&lines=1c&at=5`;
  await page.goto(link);
  await action(page, "link").click();
  expect(link.length).toBeGreaterThan(600);
  await expect(page.locator('[data-link="position"]')).toHaveValue(link);
});

test("a line with an illegal move is cut before it, and the page says so", async ({ server, visitor }) => {
  const page = await visitor();
  await page.goto(`${server.url}/study#game=kalah&moves=A&lines=0CCa1b&at=4`);
  await standsAt(page, 2);
  await expect(page.locator(".warnings")).toContainText("do not allow");
  expect((await shownBoard(page)).pits.south).toEqual([4, 4, 0, 5, 5, 5]);
  await expect(page).toHaveURL(/lines=0C1b&at=2$/);
});

test("a position that is set up has the pie rule only while the opener's first turn lasts", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  for (const [line, pie] of [
    ["C", "true"],
    ["CA", "false"],
    ["Aa", "false"],
  ]) {
    await page.goto(`${server.url}/study#game=kalah&pie=true&lines=0${line}&at=${line.length}`);
    await standsAt(page, line.length);
    // Clicks that came so quickly in one place would be taken for a double tap.
    await action(page, "edit").press("Enter");
    await expect(page.locator('select[name="pie"]')).toHaveValue(pie);
  }
});

test("Toguz's moves are written as its records write them, from a link and when tried", async ({ server, visitor }) => {
  const page = await visitor();
  await page.goto(`${server.url}/study#game=toguz&moves=Gi&lines=0A&at=1`);
  await standsAt(page, 1);
  await pit(page, "north", 1).click();
  for (const [id, text] of [/^76/, /^98/, /^19/, /^2\d/].entries()) {
    await expect(page.locator(`[data-move="${id + 1}"]`)).toHaveText(text);
  }
});

test("a board that did not load comes by itself", async ({ server, visitor }) => {
  const page = await visitor({ engine: false });
  await page.goto(`${server.url}/study`);
  await standsAt(page, 0);
  await page.route("**/api/play", (route) => route.abort());
  await pit(page, "south", 0).click();
  await expect(page.getByRole("alert")).toBeVisible();
  await page.unroute("**/api/play");
  await standsAt(page, 1);
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a long match is played on from the start of its round", async ({ server, visitor }) => {
  const post = async (body) =>
    (await fetch(`${server.url}/api/play`, { method: "POST", body: JSON.stringify(body) })).json();
  const moves = [];
  let [text, round] = ["", 1];
  let answer = await post({ game: "pallankuzhi", moves, actions: true });
  while (moves.length < 410) {
    // Whoever is ahead plays for the fewest seeds, so that the match goes on.
    const tries = await Promise.all(
      answer.actions.map((move) =>
        post({ game: "pallankuzhi", moves: [...moves, move], from: moves.length + 1, actions: true }),
      ),
    );
    const gap = ({ board: { stores, turn } }) => (turn ? Math.abs(stores.south - stores.north) : Infinity);
    const next = tries.reduce((best, one) => (gap(one) < gap(best) ? one : best));
    const move = answer.actions[tries.indexOf(next)];
    text += (answer.board.round > round ? "." : "") + (move.side === "south" ? "ABCDEFG" : "abcdefg")[move.pit];
    moves.push(move);
    [round, answer] = [answer.board.round, next];
  }
  const page = await visitor();
  await page.goto(`${server.url}/study#game=pallankuzhi&moves=${text}&at=410`);
  await standsAt(page, 410);
  await action(page, "menu").click();
  await action(page, "play-from-here").click();
  await page.locator('[data-mode="local"]').click();
  await page.locator(".screen").waitFor();
  const { board, ply } = await stateHere(page);
  expect(board).toEqual(answer.board);
  expect(ply).toBeLessThan(410);
});

test("on any small screen the board, the list and whole buttons are in view together", async ({ server, visitor }) => {
  const page = await visitor({ locale: "ta" });
  for (const [path, ready, parts] of [
    [`study#${BLUNDERED}`, '[data-action="try-again"]', ".move-list"],
    ["puzzles/pallankuzhi-1", '[data-action="hint"]', ".words"],
  ]) {
    await page.goto(`${server.url}/${path}`);
    await page.locator(ready).waitFor();
    for (const [width, height] of [
      [360, 640],
      [667, 375],
      [640, 360],
      [568, 320],
    ]) {
      await page.setViewportSize({ width, height });
      for (const part of await page.locator(`.board, .button, ${parts}`).all())
        await expect(part).toBeInViewport({ ratio: 0.99 });
      await expectSound(page);
    }
  }
});
