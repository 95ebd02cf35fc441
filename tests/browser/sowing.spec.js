import { beatsOf } from "../../static/board/pace.ts";
import { expect, expectBoards, freeze, openRoom, pit, play, playable, shownBoard, test } from "./fixtures.js";

const MOVING = { reducedMotion: "no-preference" };

/** Records south's row and store each time that the board is drawn differently. */
async function film(page) {
  const frames = await page.evaluateHandle(() => {
    const frames = [];
    const hollows = Array.from(document.querySelectorAll('[data-side="south"], [data-store="south"]'));
    const record = () => frames.push(hollows.map((hollow) => hollow.dataset.seeds).join(" "));
    new MutationObserver(record).observe(document.body, { subtree: true, attributeFilter: ["data-seeds"] });
    return frames;
  });
  return () => frames.jsonValue();
}

test("seeds fall one by one", async ({ server, visitor }) => {
  const page = await visitor(MOVING);
  const id = await openRoom(page, server);
  const frames = await film(page);
  await expectBoards([page], await play(page, server, id, 2));
  expect(await frames()).toEqual(["4 4 0 4 4 4 0", "4 4 0 5 4 4 0", "4 4 0 5 5 4 0", "4 4 0 5 5 5 0", "4 4 0 5 5 5 1"]);
  await expect(page.locator(".story")).toHaveText("South played pit C. South ended in their store and moves again.");
});

for (const [situation, options, prepare] of [
  ["reduced motion", {}, () => {}],
  ["a hidden tab", MOVING, () => Object.defineProperty(document, "hidden", { value: true })],
]) {
  test(`${situation} goes straight to the end, and still explains a capture`, async ({ server, visitor }) => {
    const page = await visitor(options);
    await page.addInitScript(prepare);
    const pits = { south: [2, 1, 0, 1, 1, 1], north: [1, 1, 1, 5, 1, 1] };
    const id = await openRoom(page, server, { position: { pits, stores: { south: 0, north: 0 }, turn: "south" } });
    const frames = await film(page);
    await expectBoards([page], await play(page, server, id, 0));
    expect(await frames()).toEqual(["0 2 0 1 1 1 6"]);
    await expect(page.locator(".story")).toContainText("captures 6 seeds");
  });
}

test("moves that arrive during the sowing wait their turn", async ({ server, visitor }) => {
  const [player, watcher] = [await visitor(), await visitor(MOVING)];
  const id = await openRoom(player, server);
  await watcher.clock.install();
  await watcher.goto(`${server.url}/r/${id}`);
  await expectBoards([watcher], await server.state(id));
  await freeze(watcher);
  const frames = await film(watcher);

  await play(player, server, id, 2);
  const state = await play(player, server, id, 0);
  await expect(pit(watcher, "south", 2)).toHaveAttribute("data-seeds", "0");
  expect((await shownBoard(watcher)).pits.south).toEqual([4, 4, 0, 4, 4, 4]);

  await watcher.clock.resume();
  await expectBoards([watcher], state);
  expect(await frames()).toHaveLength(10);
});

test("the end of a round is played out, explained, and closes pits", async ({ server, visitor }) => {
  const page = await visitor(MOVING);
  const pits = { south: [1, 0, 0, 0, 0, 0, 0], north: [0, 0, 0, 0, 0, 0, 0] };
  const position = { pits, stores: { south: 41, north: 14 }, turn: "south" };
  const id = await openRoom(page, server, { game: "pallankuzhi", position });
  await expectBoards([page], await play(page, server, id, 0));
  await expect(page.locator(".story")).toContainText("Round over: South 42, North 14.");
  await expect(page.getByRole("heading")).toHaveText("Pallankuzhi · round 2");
  await expect(page.locator('.pit[data-marked="closed"]')).toHaveCount(4);
  await expect(playable(page)).toHaveCount(3);

  await page.reload();
  await expect(page.locator(".round-summary b")).toHaveText(["42", "14"]);
  await page.locator('[data-action="continue"]').click();
  await page.reload();
  await expect(page.locator(".story")).toContainText("Round over: South 42, North 14.");
  await expect(page.locator(".round-summary")).toBeHidden();
});

test("seeds are carried by transforms alone, and the others stay where they lie", async ({ server, visitor }) => {
  const page = await visitor(MOVING);
  const id = await openRoom(page, server);
  const watch = await page.evaluateHandle(() => {
    const seeds = Array.from(document.querySelectorAll(".seed"));
    const places = () =>
      seeds.map(
        (seed) => seed.isConnected && `${seed.closest("[data-seeds]").ariaLabel.split(":")[0]} ${seed.style.cssText}`,
      );
    const animated = new Set();
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames, options) {
      for (const property of Object.keys(frames)) animated.add(property);
      return animate.call(this, frames, options);
    };
    return { places, before: places(), animated };
  });
  await expectBoards([page], await play(page, server, id, 2));
  const { moved, animated } = await watch.evaluate(({ places, before, animated }) => ({
    moved: places().filter((place, index) => place !== before[index]),
    animated: [...animated].sort(),
  }));
  expect(moved).toHaveLength(4);
  expect(moved).not.toContain(false);
  expect(animated).toEqual(["transform"]);
});

test("a long relay speeds up, but not the capture at its end", () => {
  const lap = [{ type: "lift" }, ...Array(6).fill({ type: "sow" })];
  const relay = (laps, speed = "normal") => beatsOf([...Array(laps).fill(lap).flat(), { type: "capture" }], speed);
  const total = (beats) => beats.reduce((sum, beat) => sum + beat);
  expect(relay(4).at(-2)).toBeLessThan(0.7 * relay(4)[1]);
  expect(total(relay(100))).toBeLessThan(8000);
  expect(relay(100).at(-1)).toBe(relay(1).at(-1));
  expect(total(relay(4, "slow"))).toBeGreaterThan(total(relay(4)));
  expect(total(relay(4, "fast"))).toBeLessThan(total(relay(4)));
  expect(total(relay(4, "instant"))).toBe(0);
});
