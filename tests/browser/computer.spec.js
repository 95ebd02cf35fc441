import {
  BLUNDER,
  expect,
  expectBoards,
  headline,
  openRoom,
  pit,
  play,
  playable,
  seatTwo,
  startFromHome,
  test,
  watchLinkOf,
} from "./fixtures.js";

const hintButton = (page) => page.getByRole("button", { name: "Hint" });
const hintLine = (page) => page.locator(".story-prompt");

test("a game against Easy is played to the end, watched and reviewed", async ({ server, visitor }) => {
  const [page, watcher] = [await visitor(), await visitor()];
  const options = { seeds: 3, level: "easy" };
  const id = await startFromHome(page, server.url, { game: "kalah", mode: "computer", options });
  await watcher.goto(await watchLinkOf(page));
  for (const one of [page, watcher]) await expect(one.locator(".plate.far")).toContainText("Computer (Easy)");
  await expect(hintButton(page)).toBeVisible();
  await expect(hintButton(watcher)).toBeHidden();

  for (;;) {
    await expect.poll(async () => (await server.state(id)).board.turn, { intervals: [20] }).not.toBe("north");
    const state = await server.state(id);
    await expectBoards([page, watcher], state);
    if (state.status === "finished") break;
    // Two quick taps on one pit would be a double tap.
    await pit(page, "south", state.legal[0]).press("Enter");
    await expect.poll(async () => (await server.state(id)).turn_id, { intervals: [10] }).toBeGreaterThan(state.turn_id);
  }
  await expect(headline(page)).toHaveText(/^(You win|The computer wins|A draw)/);
  await expect(headline(watcher)).toHaveText(/^(South wins|The computer wins|A draw)/);
  await watcher.getByRole("link", { name: "Review" }).click();
  await expect(watcher.locator('[data-name="north"]')).toHaveText("Computer (Easy)");
});

test("the page says that the computer is thinking, and offers no move or hint", async ({ server, visitor }) => {
  const page = await visitor();
  // The computer's move is kept from the page, so that the moment lasts.
  await page.routeWebSocket(/ws$/, (socket) => {
    socket.connectToServer().onMessage((text) => /^{"type":"(update|changes)"/.test(text) || socket.send(text));
  });
  await openRoom(page, server, { mode: "computer", level: "hard", first: "north" });
  await expect(headline(page)).toHaveText("The computer is thinking…");
  await expect(page.getByText("Computer (Hard): connected")).toBeVisible();
  await expect(playable(page)).toHaveCount(0);
  await expect(hintButton(page)).toBeDisabled();
});

test("a hint marks the best pit and says what it leads to, until the next move", async ({ server, visitor }) => {
  const page = await visitor();
  const id = await openRoom(page, server, { position: BLUNDER });
  await hintButton(page).click();
  await expect(hintLine(page)).toHaveText(
    "Try pit A, marked ★. South ends the game 13 seeds ahead with best play (proven).",
  );
  await expect(page.locator("[data-best]")).toHaveAccessibleName("South, pit A: 1 seed");
  await expectBoards([page], await play(page, server, id, 5));
  await expect(page.locator("[data-best]")).toHaveCount(0);
  await expect(hintLine(page)).toBeEmpty();
});

test("a hint that arrives after the board has changed is dropped", async ({ server, visitor }) => {
  const page = await visitor();
  const id = await openRoom(page, server, { options: { seeds: 6 } });
  const held = new Promise((resolve) => page.route("**/hint", resolve, { times: 1 }));
  await hintButton(page).click();
  const route = await held;
  const response = await route.fetch();
  await expect(hintLine(page)).toHaveText("Looking for the best move…");
  await expectBoards([page], await play(page, server, id, 5));
  await Promise.all([page.waitForEvent("requestfinished"), route.fulfill({ response })]);
  await expect(hintLine(page)).toBeEmpty();
  await expect(page.locator("[data-best]")).toHaveCount(0);

  await hintButton(page).click();
  await expect(hintLine(page)).toContainText("(estimate)");
  await expect(page.locator("[data-best]")).toHaveAttribute("data-side", "north");
});

test("two people in a game are offered no way to the engine", async ({ server, visitor }) => {
  const [south, north] = [await visitor({ viewport: { width: 1366, height: 768 } }), await visitor()];
  const id = await seatTwo(server, south, north);
  const { watch_id } = await play(south, server, id, 0);
  await south.locator('[data-move="1"]').click();
  await south.locator('[data-at="1"]').waitFor();
  await expect(south.locator('a[href*="study"]')).toHaveCount(0);
  await expect(hintButton(north)).toHaveCount(0);
  await north.goto(`${server.url}/study#room=${watch_id}&n=1`);
  await expect(north.locator("h1")).toContainText("once it is over");
});
