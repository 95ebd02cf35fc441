// The same two people, again: rematches on other terms, a head start, days for each turn and the running score.

import { table } from "../support/players.js";
import {
  choose,
  engineFetched,
  expect,
  expectBoards,
  headline,
  openRoom,
  pit,
  play,
  press,
  seatTwo,
  sitButton,
  startFromHome,
  test,
} from "./fixtures.js";
import { action, expectSound, openMoves } from "./table.js";

async function resign(page) {
  await choose(page, "resign");
  await action(page, "confirm").click();
}

async function chooseTerms(page, terms) {
  await action(page, "other-terms").click();
  for (const [name, value] of Object.entries(terms))
    await page.locator(`.rematch [name="${name}"]`).selectOption(value);
}

test("a rematch of another game is shown before it is accepted, and each game keeps its own board", async ({
  server,
  visitor,
}) => {
  const [south, north, watcher] = [await visitor(), await visitor(), await visitor()];
  const id = await seatTwo(server, south, north);
  await watcher.goto(`${server.url}/r/${(await server.state(id)).watch_id}`);
  await play(south, server, id, 0);
  await resign(north);
  await chooseTerms(south, { game: "toguz", head_start: "north+3", clock: "3d" });
  await south.locator(".rematch summary").click();
  await south.locator('[data-option="first"] [value="south"]').check();
  await expectSound(south);
  await action(south, "offer-terms").click();
  await expect(south.locator("dialog")).toHaveCount(0);
  await expect(north.locator(".prompt p")).toHaveText(
    "Your opponent offers a rematch. Game: Toguz kumalak. Clock: 3 days a turn. Who starts: \u2068Opponent\u2069. You have a head start of 3 seeds.",
  );
  await expectSound(north);
  await press(north, "Accept");

  await expect(headline(south)).toHaveText("Your turn");
  await expectBoards([south, north, watcher], await play(south, server, id, 8));
  for (const page of [south, north, watcher]) {
    await expect(page.locator('[data-presence="north"] .head-start')).toHaveText("head start +3");
    await expect(page.locator('[data-presence="south"] .wins')).toHaveText("1");
    await expect(page.locator(".clock:not([data-running])")).toHaveText("3d");
    expect(await page.locator(".screen").evaluate((it) => getComputedStyle(it).getPropertyValue("--wood"))).toBe(
      "#23615f",
    );
    expect(await page.locator("main").textContent()).not.toMatch(/game\.[a-z]+\./);
  }

  // A fresh page has only the present game's looks, until it is asked for the earlier one.
  await north.reload();
  await openMoves(north);
  await north.locator(".panel select").selectOption("1");
  await expect(north.locator('.replay[data-game="kalah"] .pit')).toHaveCount(12);
  await expect(north.locator(".status h1")).toHaveText("Kalah");
  await expect(north.locator(".head-start")).toHaveCount(0);
  await action(north, "live").click();
  await expect(pit(north, "north", 8)).toBeVisible();

  await north.goto(server.url);
  await expect(north.locator(`[data-room="${id}"] .words`)).toHaveText(
    /^Toguz kumalak .* Your turn Games won: 0–1 .*you have (3d|2d 23h) left$/,
  );
});

test("terms that are refused stay in their sheet, which tells of an offer that crosses them", async ({
  server,
  visitor,
}) => {
  const room = await table(server, { options: { pie: true } });
  await room.north.say({ type: "resign" });
  const page = await visitor();
  await page.goto(`${room.url}#seat=${room.token}`);
  await chooseTerms(page, { head_start: "north+2" });
  await action(page, "offer-terms").click();
  await expect(page.locator(".rematch .problem")).toContainText("cannot go with the swap");
  await expect(page.locator('.rematch [name="head_start"]')).toHaveValue("north+2");
  await page.locator('.rematch [name="game"]').selectOption("oware");
  await expect(page.locator(".rematch .problem")).toBeEmpty();
  await room.north.say({ type: "offer", kind: "rematch", setup: { options: { seeds: 6 } } });
  await expect(page.locator(".rematch [role=status]")).toContainText("A rematch has been offered to you");
  await page.keyboard.press("Escape");
  await expect(page.locator(".prompt p")).toHaveText("Your opponent offers a rematch. Seeds in each pit: 6 seeds.");
});

test("an invitation tells each side of a head start and of the days", async ({ server, visitor }) => {
  const [maker, guest] = [await visitor(), await visitor()];
  const id = await startFromHome(maker, server.url, { game: "kalah", options: { head_start: "north+1", clock: "1d" } });
  await guest.goto(`${server.url}/r/${id}`);
  await expect(maker.locator(".rules")).toHaveText("Your opponent has a head start of 1 seed. Clock: 1 day a turn.");
  await expect(guest.locator(".rules")).toHaveText("You have a head start of 1 seed. Clock: 1 day a turn.");
  await sitButton(guest).click();
  await expect(guest.locator(".plate.near .head-start")).toBeVisible();
});

test("a game on the device changes its terms at once, and a head start climbs no step", async ({ server, visitor }) => {
  const page = await visitor();
  await openRoom(page, server);
  await engineFetched(page);
  await startFromHome(page, server.url, { game: "kalah", mode: "computer", options: { head_start: "south+4" } });
  await expect(page.locator(".plate.near .head-start")).toHaveText("head start +4");
  await resign(page);
  await chooseTerms(page, { game: "bestemshe" });
  await action(page, "offer-terms").click();
  await expect(page.locator('.screen[data-game="bestemshe"] .plate.near .head-start')).toHaveText("head start +4");
  await page.goto(server.url);
  await expect(page.locator("[data-room] strong").first()).toHaveText("Bestemshe");
  await expect(page.locator(".climb")).toHaveCount(0);
});

test("someone who comes back and is turned down three times is told just that", async ({ server, visitor }) => {
  const room = await table(server, { head_start: { side: "south", seeds: 2 } });
  const page = await visitor({ viewport: { width: 640, height: 360 }, locale: "ta" });
  await room.south.move();
  await room.north.say({ type: "resign" });
  await page.goto(`${room.url}#seat=${room.token}`);
  for (let times = 0; times < 3; times++) {
    await action(page, "rematch").click();
    await page.locator('[data-prompt="own_offer"]').waitFor();
    await room.north.say({ type: "answer", kind: "rematch", accept: false });
    await page.locator('[data-prompt="news"] button').click();
  }
  await expect(page.locator(".result .next .reason")).toContainText("மூன்று முறை");
  await expect(page.locator(".result .primary, .recap ul")).toHaveCount(0);

  // On a phone on its side, the longest terms and their answers are all in view.
  const setup = { game: "pallankuzhi", clock: { days: 3 }, first: "north", head_start: { side: "south", seeds: 5 } };
  await room.north.say({ type: "offer", kind: "rematch", setup });
  await expect(page.locator('[data-prompt="offer"]')).toBeInViewport({ ratio: 1 });
  await page.goto(`${server.url}/study#room=${room.watch_id}&n=1`);
  await expect(page.locator('[data-name="south"] .head-start')).toHaveText("முன்னிலை +2");
});
