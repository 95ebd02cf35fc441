import {
  expect,
  expectBoards,
  finishGame,
  headline,
  openRoom,
  PHONE,
  pit,
  play,
  playable,
  seatTwo,
  sitButton,
  startFromHome,
  test,
  watchLinkOf,
} from "./fixtures.js";

/** On an upright phone the board stands on end, with the reader's row on the left. */
const left = async (locator) => (await locator.boundingBox()).x;

for (const [game, options] of [
  ["kalah", { seeds: 3, empty_capture: true }],
  ["pallankuzhi", { rounds: 1 }],
]) {
  test(`two players and a watcher finish a game of ${game}`, async ({ server, visitor }) => {
    const [south, north, watcher] = [await visitor(), await visitor(), await visitor()];
    const id = await startFromHome(south, server.url, { game, options });
    expect((await server.state(id)).options).toMatchObject(options);

    await watcher.goto(await watchLinkOf(south));
    await expect(watcher.getByText("You are watching")).toBeVisible();
    await expect(sitButton(watcher)).toHaveCount(0);
    expect(await watcher.content()).not.toContain(id);

    await north.goto(await south.locator('[data-link="invite"]').inputValue());
    await expect(sitButton(north)).toBeVisible();
    expect((await server.state(id)).status).toBe("waiting");
    await sitButton(north).click();
    await expect(north.getByText("You: connected")).toBeVisible();
    await expect(south.getByText("Opponent: connected")).toBeVisible();
    await expect(south.getByText("1 watching")).toBeVisible();
    await expect(playable(watcher)).toHaveCount(0);
    expect(await left(pit(south, "south", 0))).toBeLessThan(await left(pit(south, "north", 0)));
    expect(await left(pit(north, "north", 0))).toBeLessThan(await left(pit(north, "south", 0)));

    const { result, board } = await finishGame(server, id, { south, north }, [watcher]);
    const score = `${Math.max(...Object.values(board.stores))} to ${Math.min(...Object.values(board.stores))}`;
    for (const [side, page] of Object.entries({ south, north })) {
      const verdict = result.winner === side ? `You win, ${score}` : `Your opponent wins, ${score}`;
      await expect(headline(page)).toContainText(result.winner ? verdict : "A draw");
    }
    await expect(headline(watcher)).toContainText(result.winner ? `${result.winner} wins` : "A draw", {
      ignoreCase: true,
    });
  });
}

test("two people finish a game on one device, and the board never flips", async ({ server, visitor }) => {
  const page = await visitor({ engine: false });
  const id = await startFromHome(page, server.url, { game: "kalah", mode: "local", options: { seeds: 3 } });
  for (let move = 0; move < 2; move++) {
    expect(await left(pit(page, "south", 0))).toBeLessThan(await left(pit(page, "north", 0)));
    await expectBoards([page], await play(page, server, id, 5));
  }
  await finishGame(server, id, { south: page, north: page });
  await expect(headline(page)).toHaveText(/^(South wins|North wins|A draw)/);
});

test("a double tap plays one move", async ({ server, visitor }) => {
  const page = await visitor();
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload))));
  // Pit 5 goes right round, refills itself and ends in the store, so it could be played again at once.
  const pits = { south: [1, 1, 1, 1, 1, 14], north: [1, 1, 1, 1, 1, 1] };
  const id = await openRoom(page, server, { position: { pits, stores: { south: 0, north: 0 }, turn: "south" } });
  const before = await server.state(id);

  await pit(page, "south", 5).hover();
  await page.mouse.down();
  await page.mouse.up();
  await expect(page.locator(".story")).toContainText("moves again");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  // Two taps before any answer.
  await pit(page, "south", 0).evaluate((button) => [button.click(), button.click()]);

  await expect(headline(page)).toHaveText("North's turn");
  expect(sent.filter(({ type }) => type === "move").map(({ pit }) => pit)).toEqual([5, 0]);
  expect((await server.state(id)).turn_id).toBe(before.turn_id + 2);
});

test("a player sees the other leave", async ({ server, visitor }) => {
  const [south, north] = [await visitor(), await visitor()];
  await seatTwo(server, south, north);
  await expect(south.getByText("Opponent: connected")).toBeVisible();
  await north.close();
  await expect(south.getByText("Opponent: away")).toBeVisible();
});

test("seven pits fit a phone, and closed ones are marked", async ({ server, visitor }) => {
  const page = await visitor();
  const position = {
    pits: { south: [4, 4, 4, 4, 4, 4, 4], north: [4, 4, 4, 0, 0, 0, 0] },
    stores: { south: 14, north: 2 },
    open: { south: 7, north: 3 },
    turn: "north",
  };
  await openRoom(page, server, { game: "pallankuzhi", position });
  await expect(page.locator('[data-side="north"][data-marked="closed"]')).toHaveCount(4);
  await expect(pit(page, "north", 3)).toHaveAccessibleName("North, pit d: closed");
  await expect(playable(page)).toHaveCount(3);
  await expect(page.locator(".board")).toBeInViewport({ ratio: 1 });
  expect((await pit(page, "south", 6).boundingBox()).width).toBeGreaterThanOrEqual(44);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
});

test("an unknown room says so", async ({ server, visitor }) => {
  const page = await visitor();
  const response = await page.goto(`${server.url}/r/nowhere`);
  expect(response.status()).toBe(404);
  await expect(page.getByRole("heading")).toHaveText("There is no game at this link");
  await page.getByRole("link", { name: "New game" }).click();
  await expect(page.locator('[data-game="kalah"]')).toBeVisible();
});
