// A club's season, and rounds that start by themselves.

import { execFileSync } from "node:child_process";
import { send } from "../support/players.js";
import { BINARY } from "../support/server.js";
import { audit, expect, keptValue, test } from "./fixtures.js";
import { action, hold } from "./tournaments.js";

const PROJECTOR = { viewport: { width: 1366, height: 768 } };
const season = (page) => page.locator(".standings[data-season] tbody tr");
const idOf = (page) => page.url().split("/").at(-1);

test("the next tournament is one tap, and everyone finds their place in it", async ({ server, visitor }) => {
  const club = await hold(server, ["Ana", "Bo", "Cy", "Di"], { name: "Club", rounds: 1 });
  const [desk, wall] = [await club.organise(await visitor()), await visitor(PROJECTOR)];
  const [ana, bo, cy] = [await visitor(), await visitor(), await visitor()];
  await club.start(1);
  await club.decide(1, "draw");
  await wall.goto(club.wall);
  for (const [at, page] of [ana, bo, cy].entries()) {
    await page.goto(club.linkOf(at + 1));
    await expect(page.locator(".own h2")).toContainText("Your place");
  }
  for (const page of [bo, cy]) await page.goto("about:blank");

  await action(desk, "next-settings").click();
  await desk.locator('.next [name="game"]').selectOption("oware");
  await audit(desk, "the next tournament's settings");
  await action(desk, "make-next").click();
  for (const page of [desk, wall, ana]) {
    await expect(page.locator('.screen[data-game="oware"] h1')).toHaveText("\u2068Club\u2069, no. 2");
    await expect(season(page)).toHaveText([/^1Ana½$/, /^1Bo½$/, /^1Cy½$/, /^1Di½$/]);
  }
  await expect(ana.locator(".own h2")).toHaveText("You are in, \u2068Ana\u2069");
  await expect(wall.locator(".desk")).toHaveCount(0);

  // One comes by the new link, which their browser has never seen.
  await bo.goto(`${server.url}/t/${idOf(desk)}`);
  await expect(bo.locator(".own h2")).toHaveText("You are in, \u2068Bo\u2069");
  await expect(desk.locator(".away")).toHaveText("Away: \u2068Cy\u2069, \u2068Di\u2069");
  await action(desk, "leave-out").click();
  await expect(season(wall).locator("small")).toHaveCount(2);
  await audit(desk, "a season's desk");

  // Another comes late, from the home page.
  await cy.goto(server.url);
  await cy.locator(`[data-tournament="${idOf(desk)}"] a`).click();
  await expect(cy.locator(".own h2")).toHaveText("You are not playing this time");
  await action(cy, "here").click();
  await expect(cy.locator(".own h2")).toHaveText("You are in, \u2068Cy\u2069");
  await action(desk, "player-4").click();
  await action(desk, "return").click();
  await expect(desk.locator("header [role=status]")).toHaveText("4 players are in");

  // Last week's page stays to be read, and leads on.
  await action(desk, "menu").click();
  await action(desk, "previous").click();
  await expect(desk.locator(".podium")).toBeVisible();
  await expect(action(desk, "next")).toHaveCount(0);
  await action(desk, "latest").click();
  await action(desk, "start").click();
  await expect(ana.locator('.screen[data-game="oware"][data-seated]')).toBeVisible();
  await expect(wall.locator(".standings h2")).toHaveText(["Standings", "The season"]);
});

test("an alert of a tournament that this browser has yet to open leads to the reader's place", async ({
  server,
  visitor,
}) => {
  const club = await hold(server, ["Ana", "Bo"]);
  const page = await visitor();
  await page.goto(club.linkOf(2));
  await expect(page.locator(".own h2")).toContainText("You are in");
  await page.goto("about:blank");
  await club.change({ type: "finish" });
  const { watch_url } = await club.next();
  await page.goto(`${watch_url}#play`);
  await expect(page.locator("h1")).toContainText("no. 2");
  await expect(page.locator(".own h2")).toHaveText("You are in, \u2068Bo\u2069");
});

test("a break counts down, and whoever has forfeited twice says that they are back", async ({ server, visitor }) => {
  const club = await hold(server, ["Ana", "Bo", "Cy", "Di"], { rounds: 4 });
  const [desk, wall, ana] = [await club.organise(await visitor()), await visitor(PROJECTOR), await visitor()];
  await action(desk, "break").selectOption("300");
  await wall.goto(club.wall);
  await action(desk, "start").click();
  await expect(wall.locator(".tile")).toHaveCount(2);
  await club.decide(1, "nobody");
  await expect(wall.locator(".countdown")).toHaveText(/^Round 2 starts in 4:5\d$/);
  await club.change({ type: "break", break_seconds: 1 });
  await expect(wall.locator('.screen[data-round="2"]')).toBeVisible();
  await action(desk, "break").selectOption("null");
  await expect(action(desk, "break")).toHaveValue("null");

  await ana.goto(club.linkOf(1));
  await ana.locator(".screen[data-seated]").waitFor();
  // Her page goes back to the tournament by itself, which is no sign of her.
  await club.decide(2, "nobody");
  await expect(ana.locator(".own h2")).toHaveText("You have missed two games in a row");
  await expect(desk.locator(".ranks [data-out]")).toHaveCount(4);
  await action(ana, "here").click();
  await expect(desk.locator(".ranks [data-out]")).toHaveCount(3);
  await expect(desk.locator(".desk")).toContainText("A round takes at least two players.");
  await action(desk, "break").selectOption("300");
  await expect(wall.locator(".countdown")).toContainText("Unless players come back, the tournament ends in");
  await (await visitor()).goto(club.linkOf(2));
  await expect(wall.locator(".countdown")).toContainText("Round 3 starts in");
});

test("someone who is still reading the last results is called to their game in the next", async ({
  server,
  visitor,
}) => {
  const club = await hold(server, ["Ana", "Bo"]);
  await club.start(1);
  await club.decide(1, "south");
  const page = await visitor();
  await page.goto(club.linkOf(1));
  await action(page, "menu").click();
  await action(page, "results").click();
  const { id, token } = await club.next();
  await send(server, "POST", `tournaments/${id}/rounds`, { token, round: 1 });
  await action(page, "call").click();
  await expect(page.locator('.screen[data-seated][data-status="playing"]')).toBeVisible();
});

test("someone on another page is called to the next tournament, with the newest of their links", async ({
  server,
  visitor,
}) => {
  const club = await hold(server, ["Ana", "Bo"]);
  const post = (id, path, body) => send(server, "POST", `tournaments/${id}/${path}`, { token: club.token, ...body });
  const page = await visitor();
  await club.change({ type: "finish" });
  const [second, token] = [await club.next(), "ab".repeat(16)];
  await post(second.id, "changes", { change: { type: "relink", player: 1, token } });
  await post(second.id, "changes", { change: { type: "finish" } });
  for (const link of [`${server.url}/t/${second.id}#seat=${token}`, club.linkOf(1)]) {
    await page.goto(link);
    await expect.poll(() => keptValue(page, `player.${link.match(/t\/(\w+)/)[1]}`)).toMatchObject({ isOver: true });
  }

  await page.clock.install();
  const asked = page.waitForResponse(/\/latest$/);
  await page.goto(`${server.url}/about`);
  await asked;
  const third = await post(second.id, "next");
  await post(third.id, "rounds", { round: 1 });
  await page.clock.fastForward(61_000);
  await expect(action(page, "call")).toBeVisible();

  // The first week's page holds a token that no longer works.
  await page.goto(`${club.url}#latest`);
  await expect(page.locator('.screen[data-seated][data-status="playing"]')).toBeVisible();
});

test("a next tournament that the operator has deleted can be made again", async ({ server, visitor }) => {
  const club = await hold(server, ["Ana", "Bo"]);
  await club.change({ type: "finish" });
  execFileSync(BINARY, ["room", "delete", (await club.next()).watch_id, "--yes", "--database", server.database]);
  const desk = await club.organise(await visitor());
  await action(desk, "latest").click();
  await expect(desk.locator(".main > .problem")).toHaveText("The server's operator has deleted the next tournament.");
  await action(desk, "next").click();
  await expect(desk.locator("h1")).toContainText("no. 2");
});

test("a long season's table leaves the projector to the boards while they are played", async ({ server, visitor }) => {
  const club = await hold(
    server,
    Array.from({ length: 40 }, (_, at) => `Player ${at}`),
  );
  await club.change({ type: "finish" });
  const [{ id, token, watch_url }, wall] = [await club.next(), await visitor(PROJECTOR)];
  await wall.goto(watch_url);
  await expect(season(wall)).toHaveCount(40);
  await send(server, "POST", `tournaments/${id}/rounds`, { token, round: 1 });
  await expect(wall.locator(".tile").nth(19)).toBeInViewport({ ratio: 1 });
  await send(server, "POST", `tournaments/${id}/changes`, { token, change: { type: "finish" } });
  await expect(season(wall)).toHaveCount(40);
});
