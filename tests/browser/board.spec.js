import { expect, expectBoards, freeze, openRoom, pit, play, playable, test } from "./fixtures.js";

const MOVING = { reducedMotion: "no-preference" };
const busy = (page) => page.locator('.table[aria-busy="true"]');

/** Pallankuzhi. South's only move ends the round, 42 to 14. */
const ROUND_END = {
  game: "pallankuzhi",
  position: {
    pits: { south: [1, 0, 0, 0, 0, 0, 0], north: [0, 0, 0, 0, 0, 0, 0] },
    stores: { south: 41, north: 14 },
    turn: "south",
  },
};

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Opens a room whose timers stand still, so that a sowing lasts until the test ends it. */
async function openFrozen(page, server, room) {
  await page.clock.install();
  const id = await openRoom(page, server, room);
  await freeze(page);
  return id;
}

/** A finger's touch, with its times in seconds given to the browser rather than waited for. */
async function finger(page) {
  const devtools = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  const send = (type, touchPoints, at) =>
    devtools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + at });
  return {
    down: async (locator, at) => send("touchStart", [await centre(locator)], at),
    slide: async (locator, at) => send("touchMove", [await centre(locator)], at),
    up: (at) => send("touchEnd", [], at),
  };
}

/** Plays one more move. Its `turn_id` shows how many went before it. */
async function expectMovesBefore(page, server, id, index, count) {
  await expect(pit(page, "south", index)).toBeEnabled();
  await pit(page, "south", index).press("Enter");
  await expect.poll(async () => (await server.state(id)).last_move).toEqual({ side: "south", pit: index, kind: "sow" });
  expect((await server.state(id)).turn_id).toBe(count + 1);
}

async function expectLargePits(page, width, height) {
  const boxes = await page
    .locator("[data-pit]")
    .evaluateAll((pits) => pits.map((one) => one.getBoundingClientRect().toJSON()));
  for (const box of boxes) {
    expect(Math.min(box.width, box.height)).toBeGreaterThan(43.9);
    expect([box.left >= 0, box.top >= 0, box.right <= width, box.bottom <= height]).not.toContain(false);
  }
  // Twice the signed area of the sowing's path, which is negative when it runs anticlockwise on a screen.
  const area = boxes.reduce((sum, a, index) => sum + a.y * boxes.at(index - 1).x - a.x * boxes.at(index - 1).y, 0);
  expect(area).toBeLessThan(0);
}

for (const game of ["kalah", "pallankuzhi"]) {
  test(`${game} has large pits in view on every screen, and sows anticlockwise`, async ({ server, visitor }) => {
    const page = await visitor();
    await openRoom(page, server, { game });
    for (const [width, height] of [
      [360, 640],
      [640, 360],
      [1280, 720],
      [1920, 1080],
    ]) {
      await page.setViewportSize({ width, height });
      // The board takes its size in the frame after the window does.
      await expect(() => expectLargePits(page, width, height)).toPass({ timeout: 20_000 });
    }
  });
}

test("a tap skips the sowing and plays nothing", async ({ server, visitor }) => {
  const page = await visitor(MOVING);
  const id = await openFrozen(page, server);
  const first = (await server.state(id)).turn_id;
  const state = await play(page, server, id, 2);
  await busy(page).waitFor();
  await pit(page, "south", 0).click({ force: true });
  await expectBoards([page], state);
  await expect(page.locator("[data-last]")).toHaveAttribute("data-pit", "2");
  await expectMovesBefore(page, server, id, 1, first + 1);
});

test("a tab that is hidden in the middle of a move catches up at once", async ({ server, visitor }) => {
  const page = await visitor(MOVING);
  const id = await openFrozen(page, server);
  const state = await play(page, server, id, 2);
  await busy(page).waitFor();
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await expectBoards([page], state);
});

test("hovering shows where the last seed falls", async ({ server, visitor }) => {
  const page = await visitor();
  await openRoom(page, server);
  const landing = page.locator("[data-landing]");
  await pit(page, "south", 2).hover();
  await expect(landing).toHaveAttribute("data-store", "south");
  await pit(page, "south", 5).hover();
  await expect(landing).toHaveAccessibleName("North, pit c: 4 seeds");
  await pit(page, "north", 0).hover();
  await expect(landing).toHaveCount(0);
});

test("holding shows where the last seed falls, sliding off cancels, and letting go plays", async ({
  server,
  visitor,
}) => {
  const page = await visitor({ hasTouch: true });
  const id = await openRoom(page, server);
  const first = (await server.state(id)).turn_id;
  const touch = await finger(page);
  await touch.down(pit(page, "south", 0), 0);
  await expect(page.locator("[data-landing]")).toHaveAccessibleName("South, pit E: 4 seeds");
  await touch.slide(pit(page, "south", 1), 0.5);
  await expect(page.locator("[data-landing]")).toHaveCount(0);
  await touch.up(0.6);
  await touch.down(pit(page, "south", 2), 2);
  await expect(page.locator("[data-landing]")).toHaveAttribute("data-store", "south");
  await touch.up(4);
  await expect(pit(page, "south", 2)).toHaveAttribute("data-seeds", "0");
  await expectMovesBefore(page, server, id, 1, first + 1);
});

test("a double tap plays one move, even when its pit can be sown again at once", async ({ server, visitor }) => {
  const page = await visitor({ hasTouch: true });
  // Fourteen seeds go right round, refill their own pit, and end in the store.
  const pits = { south: [1, 1, 1, 1, 1, 14], north: [1, 1, 1, 1, 1, 1] };
  const id = await openRoom(page, server, { position: { pits, stores: { south: 0, north: 0 }, turn: "south" } });
  const first = (await server.state(id)).turn_id;
  const touch = await finger(page);
  await touch.down(pit(page, "south", 5), 0);
  await touch.up(0.05);
  await expect(pit(page, "south", 5)).toHaveAttribute("data-seeds", "1");
  await expect(pit(page, "south", 5)).toBeEnabled();
  await touch.down(pit(page, "south", 5), 0.2);
  await touch.up(0.25);
  await expectMovesBefore(page, server, id, 0, first + 1);
});

test("a relay is spoken once, whole", async ({ server, visitor }) => {
  const page = await visitor(MOVING);
  const id = await openRoom(page, server, { game: "pallankuzhi" });
  const changes = await page.locator(".table [aria-live]").evaluateHandle((region) => {
    const changes = [];
    const record = (records) => changes.push(...records.map(() => region.textContent));
    new MutationObserver(record).observe(region, { subtree: true, childList: true, characterData: true });
    return changes;
  });
  const state = await play(page, server, id, 0);
  await expectBoards([page], state);
  const { south, north } = state.board.stores;
  const story = await page.locator(".story").textContent();
  expect(story).toMatch(/relays: \d+ laps/);
  expect(await changes.jsonValue()).toEqual([`${story} Stores: South ${south}, North ${north}.`]);
});

test("the round's summary stays, in the board's order, until it is played past", async ({ server, visitor }) => {
  const page = await visitor();
  const id = await openFrozen(page, server, ROUND_END);
  await expectBoards([page], await play(page, server, id, 0));
  const summary = page.locator(".round-summary");
  await page.clock.runFor(60_000);
  await expect(summary).toContainText(/Round 1 is over.*South42.*North14/);
  await expect(summary.getByRole("img", { name: "Pits d to g are closed" })).toBeVisible();
  const isNearLeft = async (within) => {
    const [near, far] = await Promise.all(
      ["near", "far"].map((place) => centre(page.locator(`${within}[data-place="${place}"]`))),
    );
    return near.x < far.x;
  };
  for (const [width, height, expected] of [
    [1366, 768, false],
    [360, 640, true],
  ]) {
    await page.setViewportSize({ width, height });
    await expect
      .poll(async () => [await isNearLeft(".store"), await isNearLeft(".round-summary ")])
      .toEqual([expected, expected]);
  }
  await expect(playable(page)).toHaveCount(3);
  await play(page, server, id, 0);
  await expect(summary).toBeHidden();
});

test("an explanation outlasts a move that follows at once", async ({ server, visitor }) => {
  const page = await visitor();
  const id = await openFrozen(page, server);
  await play(page, server, id, 2);
  await expectBoards([page], await play(page, server, id, 0));
  await expect(page.locator(".story-earlier")).toContainText("moves again");
  await expect(page.locator(".story")).toHaveText("South played pit A.");
});
