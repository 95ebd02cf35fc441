import { send } from "../support/players.js";
import { expect, keptValue, pit, shownBoard, test } from "./fixtures.js";
import { action } from "./table.js";

const standing = (page, name) => page.locator(`[data-standing="${name}"]`).waitFor();

test("a wrong move's refutation is played on the board, and can be analysed as a line", async ({ server, visitor }) => {
  const { legal, best, position, game, options } = await send(server, "GET", "puzzles/kalah-1");
  const wrong = legal.find((one) => one !== best);
  const { plies, sequel } = await send(server, "POST", "puzzles/kalah-1/moves", { moves: [wrong] });
  const moves = [...plies.map(({ move }) => move), ...sequel];
  const { board } = await send(server, "POST", "play", { game, options, position, moves, from: moves.length });
  expect(sequel).not.toEqual([]);

  const page = await visitor();
  await page.goto(`${server.url}/puzzles/kalah-1`);
  await pit(page, "south", wrong).click();
  await expect(page.locator(".told")).toContainText(`move ${moves.length} of ${moves.length}:`);
  expect(await shownBoard(page)).toEqual({ pits: board.pits, stores: board.stores });
  await expect(action(page, "analyse")).toHaveAttribute("href", new RegExp(`&lines=0[A-Fa-f]{${moves.length}}&at=1$`));
  await action(page, "retry").click();
  await standing(page, "fresh");
  expect(await shownBoard(page)).toEqual({ pits: position.pits, stores: position.stores });
});

test("the day's puzzle counts for its own day when it is solved after midnight", async ({ server, visitor }) => {
  const localStorage = [{ name: "siembra.v2.streak.daily", value: '[1,{"day":"2027-03-09","count":4}]' }];
  const page = await visitor({
    timezoneId: "UTC",
    storageState: { cookies: [], origins: [{ origin: server.url, localStorage }] },
  });
  await page.clock.install({ time: new Date("2027-03-10T23:58:00Z") });
  await page.goto(`${server.url}/puzzles/2027-03-10`);
  await standing(page, "fresh");
  await page.clock.fastForward("03:00");
  while ((await page.locator(".screen").getAttribute("data-standing")) !== "solved") {
    await action(page, "hint").press("Enter");
    await page.locator("[data-best]").press("Enter");
    await page.locator('[data-standing="right"], [data-standing="solved"]').waitFor();
  }
  await expect(page.locator(".verdict")).toHaveText("Solved! Streak: 5 days.");
  expect(await keptValue(page, "streak.daily")).toEqual({ day: "2027-03-10", count: 5 });
});

test("an address with no puzzle leads to the day's", async ({ server, visitor }) => {
  const page = await visitor();
  await page.goto(`${server.url}/puzzles/kalah-9999`);
  await page.getByRole("link", { name: "Puzzle of the day" }).click();
  await standing(page, "fresh");
});
