// How an organiser and a player keep their places, and how a player is led to each game.

import { audit, blockStorage, choose, expect, keptValue, openRoom, pit, test } from "./fixtures.js";
import { action, hold } from "./tournaments.js";

const own = (page) => page.locator(".own");
const inCookies = (page) =>
  expect.poll(() =>
    page.evaluate(async () => {
      const asked = { method: "POST", body: "{}", headers: { "x-siembra-page": "1" } };
      return (await (await fetch("/api/browser/kept", asked)).json()).items.map(({ name }) => name.split(".")[0]);
    }),
  );

for (const fate of ["erased", "blocked"]) {
  test(`places outlive ${fate} storage, and go to another device by one link`, async ({ server, visitor }) => {
    const [cup, page] = [await hold(server, ["Ana"]), await visitor()];
    if (fate === "blocked") await page.context().addInitScript(blockStorage);
    await cup.organise(page);
    await page.goto(cup.linkOf(1));
    await inCookies(page).toEqual(expect.arrayContaining(["organiser", "player"]));
    if (fate === "erased") await page.evaluate(() => localStorage.clear());
    const [again, other] = [await page.context().newPage(), await visitor()];
    await page.close();
    await again.goto(cup.url);
    await expect(own(again)).toContainText(/You are in.*Ana/);
    await choose(again, "carry");
    await other.goto(await again.locator('[data-link="carry"]').inputValue());
    await expect(own(other)).toContainText(/You are in.*Ana/);
    for (const one of [again, other]) await expect(one.locator(".desk")).toBeVisible();
  });
}

test("a cut-off link is not kept, and neither blocks nor displaces the right one", async ({ server, visitor }) => {
  const [cup, page] = [await hold(server, ["Ana"]), await visitor()];
  const cutOff = `${cup.url}#organiser=${cup.token.slice(0, 11)}`;
  for (const link of [cutOff, cup.linkOf(1).slice(0, -5)]) {
    await page.goto(server.url);
    await page.goto(link);
    await expect(page.locator(".main > .problem")).toContainText("cut short");
  }
  for (const kind of ["organiser", "player"]) expect(await keptValue(page, `${kind}.${cup.id}`)).toBeNull();

  // An earlier release kept whatever it was given.
  await page.evaluate((id) => localStorage.setItem(`siembra.organiser.${id}`, "abc"), cup.id);
  await page.goto(server.url);
  await cup.organise(page);
  await page.goto(cutOff);
  await expect(page.locator(".main > .problem")).toContainText("cut short");
  await expect(page.locator(".desk")).toBeVisible();
  expect(await keptValue(page, `organiser.${cup.id}`)).toMatchObject({
    token: cup.token,
    game: "kalah",
    isOver: false,
  });
  expect(page.url()).toBe(cup.url);
});

test("a link on a classmate's tablet asks who is playing, before any board opens", async ({ server, visitor }) => {
  const [cup, tablet] = [await hold(server, ["Ana", "Bo"]), await visitor()];
  await tablet.goto(cup.linkOf(1));
  await expect(own(tablet)).toContainText(/You are in.*Ana/);
  await tablet.goto(cup.linkOf(2));
  await expect(own(tablet).getByRole("button")).toHaveText([/Bo/, /Ana/]);
  await action(tablet, "kept-place").click();
  await expect(own(tablet)).toContainText(/You are in.*Ana/);

  await cup.start(1);
  const name = tablet.locator(".plate.near bdi");
  await expect(name).toHaveText("Ana");
  await tablet.goto(cup.linkOf(2));
  await action(tablet, "linked-place").click();
  await expect(name).toHaveText("Bo");
});

test("a pupil on another page finds the way back, and is called to the next game", async ({ server, visitor }) => {
  const cup = await hold(server, ["Ana", "Bo", "Cy", "Di"], { name: "Cup", rounds: 2 });
  const pupil = await visitor();
  const sockets = [];
  pupil.on("websocket", (socket) => socket.url().includes("/tournaments/") && sockets.push(socket));
  const openSockets = () => expect.poll(() => sockets.filter((socket) => !socket.isClosed()).length);
  await openRoom(pupil, server);
  expect(sockets).toEqual([]);
  await cup.start(1);
  await pupil.goto(cup.linkOf(1));
  await expect(pupil.locator(".status")).toContainText(/Round 1 · .Cup/);
  await cup.decide(1, "draw");
  await action(pupil, "tournament").click();

  const others = pupil.locator(".tile", { hasNotText: "Ana" }).locator("a");
  await others.click();
  await action(pupil, "tournament").click();
  await expect(own(pupil)).toContainText("Your place");
  await others.click();
  await pit(pupil, "south", 0).waitFor();
  const wall = await pupil.context().newPage();
  await wall.goto(cup.wall);
  await cup.start(2);
  await expect(action(pupil, "call")).toBeVisible();
  await audit(pupil, "the call");
  await expect(wall.locator(".screen")).toHaveAttribute("data-round", "2");
  await expect(action(wall, "call")).toHaveCount(0);
  await action(pupil, "call").click();
  await expect(pupil.locator(".status")).toContainText("Round 2");
  await expect(pupil.locator(".plate.near bdi")).toHaveText("Ana");
  await expect(action(pupil, "call")).toHaveCount(0);

  // The code leads back in the last round, and so does an alert.
  for (const link of [`${server.url}/t/${cup.code}`, `${cup.wall}#play`]) {
    await pupil.goto(link);
    await expect(pupil.locator(".plate.near bdi")).toHaveText("Ana");
  }
  sockets.length = 0;
  await openRoom(pupil, server);
  await action(pupil, "call").waitFor();
  await openSockets().toBe(1);
  await cup.decide(2, "draw");
  await expect(action(pupil, "call")).toHaveCount(0);
  await openSockets().toBe(0);
  expect(await keptValue(pupil, `player.${cup.id}`)).toMatchObject({ name: "Cup", isOver: true });
});

test("a game that ends leads to the next, but one that is opened on purpose stays", async ({ server, visitor }) => {
  const [cup, pupil] = [await hold(server, ["Ana", "Bo"], { two_games: true, rounds: 2 }), await visitor()];
  await pupil.clock.install();
  await cup.start(1);
  await pupil.goto(cup.linkOf(1));
  await expect(pupil.locator(".status")).toContainText("Round 1, game 1 of 2");
  const first = pupil.url();
  await cup.decide(1, "draw");
  await pupil.locator(".result").waitFor();
  await pupil.clock.fastForward(7000);
  await expect(pupil.locator(".status")).toContainText("Round 1, game 2 of 2");
  await pupil.goto(first);
  await action(pupil, "call").waitFor();
  await pupil.clock.fastForward(7000);
  await action(pupil, "close-call").click();
  await expect(action(pupil, "call")).toHaveCount(0);
  expect(pupil.url()).toBe(first);
});

test("the projector's way back from a board is to the wall, in the organiser's browser too", async ({
  server,
  visitor,
}) => {
  const cup = await hold(server, ["Ana", "Bo"], { rounds: 2 });
  await cup.start(1);
  const projector = await cup.organise(await visitor());
  await projector.goto(cup.wall);
  await projector.locator(".tile a").click();
  await choose(projector, "tournament");
  await expect(projector).toHaveURL(cup.wall);
});

test("a pupil who leaves before round 1 can join again, and learns at once of a new link", async ({
  server,
  visitor,
}) => {
  const [cup, page] = [await hold(server, ["Anna"]), await visitor()];
  await page.goto(cup.linkOf(1));
  await choose(page, "leave");
  await action(page, "confirm").click();
  await page.getByLabel("Your name").fill("Ana");
  await page.route("**/players", (route) => route.fetch().then(() => route.abort()));
  await action(page, "join").click();
  await expect(own(page)).toContainText(/You are in.*Ana/);
  await expect(page.locator(".main > .problem")).toBeEmpty();
  await cup.change({ type: "relink", player: 2, token: "5".repeat(32) });
  await expect(own(page)).toContainText("You are invited");
});

test("a call can be answered from under a sheet, and a player's own tile seats them", async ({ server, visitor }) => {
  const [cup, page] = [await hold(server, ["Ana", "Bo"]), await visitor()];
  await page.goto(cup.linkOf(1));
  await expect(own(page)).toContainText("You are in");
  await page.goto(server.url);
  await action(page, "settings").click();
  await cup.start(1);
  await action(page, "call").click();
  await choose(page, "tournament");
  await page.locator(".tile a").click();
  await expect(page.locator(".screen[data-seated]")).toBeVisible();
});

test("a tournament that cannot be reached says so, and opens once it can", async ({ server, visitor }) => {
  const [cup, page] = [await hold(server, ["Ana"]), await visitor()];
  let isDown = true;
  await page.routeWebSocket(/\/ws$/, (socket) => (isDown ? socket.close() : socket.connectToServer()));
  await page.route(/\/api\/tournaments\//, (route) => (isDown ? route.abort() : route.continue()));
  await page.goto(cup.linkOf(1));
  await expect(page.getByRole("status")).toHaveText("The server cannot be reached. Check your connection.");
  isDown = false;
  await expect(own(page)).toContainText("Ana");
  await expect(page.getByText("cannot be reached")).toBeHidden();
});

test("the podium says how a tie in points was broken", async ({ server, visitor }) => {
  const [cup, page] = [await hold(server, ["Ana", "Bo", "Cy", "Di"]), await visitor()];
  await cup.start(1);
  const [{ south, watch_id }] = await cup.games();
  await page.goto(cup.linkOf(south));
  await pit(page, "south", 5).click();
  await expect.poll(async () => (await server.state(watch_id)).ply).toBe(1);
  await cup.decide(1, "south");
  await cup.change({ type: "finish" });
  await page.goto(cup.wall);
  await expect(page.locator(".podium .names")).toHaveCount(3);
  await expect(page.locator(".tie-break")).toContainText("Ties go to the higher Buchholz");
});
