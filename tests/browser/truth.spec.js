// A room's page says only what is so, and leaves nobody without a way on.

import { table, waitingRoom } from "../support/players.js";
import { choose, expect, headline, keptValue, openRoom, pit, play, press, seatCookies, test } from "./fixtures.js";
import { action, openMoves, story } from "./table.js";

const prompt = (page) => page.locator(".prompt");
const result = (page) => page.locator(".result");

/** A page in south's seat. North is no page. */
async function seated(server, visitor, settings, options) {
  const [page, room] = [await visitor(options), await table(server, settings)];
  await page.goto(`${room.url}#seat=${room.token}`);
  await pit(page, "south", 0).waitFor();
  return { page, ...room };
}

test("an offer can be withdrawn, and one that Back puts away can be brought back", async ({ server, visitor }) => {
  const { page, id, url, north } = await seated(server, visitor);
  await choose(page, "draw");
  await press(page, "Withdraw");
  await expect.poll(async () => (await server.state(id)).last_offer?.ending).toBe("withdrawn");
  await north.say({ type: "offer", kind: "draw" });
  await expect(prompt(page)).toContainText("offers a draw");
  await page.goBack();
  await expect(prompt(page)).toBeEmpty();
  await action(page, "offer").click();
  await press(page, "Accept");
  await expect(result(page)).toContainText("Both players agreed.");
  expect(page.url()).toBe(url);
});

test("a takeback says that it undoes the reader's move too", async ({ server, visitor }) => {
  const { page, id, north } = await seated(server, visitor, { first: "north" });
  await north.move(0);
  await play(page, server, id, 0);
  await north.say({ type: "offer", kind: "takeback" });
  await expect(prompt(page)).toContainText("Your last move would be undone too.");
});

test("the result card takes the focus, shows stores only if they decided, and closes with Escape or Back", async ({
  server,
  visitor,
}) => {
  const { page, url, north } = await seated(server, visitor);
  await pit(page, "south", 0).focus();
  await north.say({ type: "resign" });
  await expect(result(page)).toContainText("You win!");
  await expect(result(page).locator(".score")).toHaveCount(0);
  await page.keyboard.press("Tab");
  await expect(action(page, "rematch")).toBeFocused();
  for (const close of [() => page.keyboard.press("Escape"), () => page.goBack()]) {
    await close();
    await expect(result(page)).toHaveCount(0);
    await action(page, "result").click();
  }
  expect(page.url()).toBe(url);
  await north.say({ type: "offer", kind: "rematch" });
  await expect(page.getByRole("button", { name: "Accept" })).toBeVisible();
  await expect(action(page, "rematch")).toHaveCount(0);
  await press(page, "Accept");
  await openMoves(page);
  await page.getByRole("combobox", { name: "Game", exact: true }).selectOption("Game 1");
  await expect(action(page, "analyse")).toHaveAttribute("href", /&n=1/);
});

test("a finished game still says why it ended, and offers its seat, to whoever opens it", async ({
  server,
  visitor,
}) => {
  const position = {
    pits: { south: [0, 0, 0, 0, 0, 1], north: [0, 3, 0, 0, 0, 0] },
    stores: { south: 24, north: 20 },
    turn: "south",
  };
  const [page, room] = [await visitor(), await table(server, { position, first: undefined })];
  await room.south.move(5);
  await page.goto(room.url);
  await expect(story(page)).toContainText("South's row is empty.");
  await expect(result(page).locator(".score b")).toHaveText(["25", "23"]);
  await expect(action(page, "my-seat")).toBeVisible();
});

test("chat that was read stays read in a new tab", async ({ server, visitor }) => {
  const { page, url, north } = await seated(server, visitor);
  await north.say({ type: "chat", phrase: "hello" });
  await press(page, "Chat (1 unread)");
  await expect(page.locator(".chat")).toContainText("Whoever runs the server can.");
  const tab = await page.context().newPage();
  await tab.goto(url);
  await expect(action(tab, "chat")).toHaveAccessibleName("Chat");
});

test("when only the reader's network drops, their clock runs on and they are warned", async ({ server, visitor }) => {
  const [page, room] = [await visitor(), await table(server, { clock: { minutes: 3, increment: 0 } })];
  let isCut = false;
  await page.routeWebSocket(/ws$/, (socket) => {
    const far = socket.connectToServer();
    far.onMessage((message) => isCut || socket.send(message));
  });
  await page.goto(`${room.url}#seat=${room.token}`);
  await play(page, server, room.id, 0);
  await room.north.move(0);
  const clock = page.locator(".near .clock[data-running]");
  await clock.waitFor();
  isCut = true;
  await expect(page.getByRole("alert").first()).toContainText("your clock may still be running");
  await expect(clock).not.toHaveText(await clock.textContent());
  await expect(headline(page)).toHaveText("Your turn");
});

test("a refusal leaves whose turn it is in view, and can be closed", async ({ server, visitor }) => {
  const page = await visitor();
  await page.routeWebSocket(/ws$/, (socket) => {
    const far = socket.connectToServer();
    const refusal = JSON.stringify({ type: "error", code: "store_unavailable", message: "" });
    socket.onMessage((message) => (message.includes('"move"') ? socket.send(refusal) : far.send(message)));
  });
  await openRoom(page, server);
  await pit(page, "south", 0).click();
  await expect(page.locator(".notice")).toContainText("could not save");
  const [notice, turn] = [await page.locator(".notice").boundingBox(), await headline(page).boundingBox()];
  expect(notice.y).toBeGreaterThan(turn.y + turn.height);
  await action(page, "problem-read").click();
  await expect(page.locator(".notice")).toBeHidden();
});

test("an invitation names only what is unusual, and a chosen position", async ({ server, visitor }) => {
  const page = await visitor();
  const position = {
    pits: { south: [1, 2, 0, 0, 0, 1], north: [0, 3, 0, 0, 0, 1] },
    stores: { south: 0, north: 0 },
    turn: "south",
  };
  for (const [settings, terms] of [
    [{}, []],
    [{ options: { seeds: 5 } }, ["5 seeds in each pit."]],
    [{ options: { seeds: 5 }, position, first: undefined }, ["It starts from a chosen position."]],
  ]) {
    await page.goto((await waitingRoom(server, settings)).url);
    await action(page, "sit").waitFor();
    await expect(page.locator(".rules")).toHaveText(terms);
  }
});

test("a round's card leaves the words that say why pits closed, in whole lines", async ({ server, visitor }) => {
  const page = await visitor();
  const position = {
    pits: { south: [0, 0, 0, 0, 0, 1, 0], north: [0, 0, 0, 0, 0, 0, 0] },
    stores: { south: 36, north: 19 },
    turn: "south",
  };
  position.pits.north[5] = 1;
  position.stores.north = 18;
  const id = await openRoom(page, server, { game: "pallankuzhi", position });
  for (let state = await server.state(id); state.board.round === 1; )
    state = await play(page, server, id, state.legal[0]);
  for (const again of [true, false]) {
    await expect(page.locator(".round-summary")).toBeVisible();
    await expect(story(page)).toContainText("North has too few seeds to fill their row. Pits");
    const lines = () =>
      page
        .locator(".latest")
        .evaluate((box) => box.getBoundingClientRect().height / Number.parseFloat(getComputedStyle(box).lineHeight));
    await expect.poll(async () => (await lines()).toFixed(1)).toMatch(/^[3-9]\.0$/);
    if (again) await page.reload();
  }
});

test("the list names its columns, and writes Toguz's moves as its players do", async ({ server, visitor }) => {
  const page = await visitor();
  const id = await openRoom(page, server, { game: "toguz" });
  await play(page, server, id, 6);
  await openMoves(page);
  await expect(page.locator(".columns bdi")).toHaveText(["South", "North"]);
  await page.keyboard.press("8");
  await expect(page.locator(".turn .move")).toHaveText(["76", "87"]);
});

test("stopping to count beats no step, and a loss that is taken back and won is a win", async ({ server, visitor }) => {
  const page = await visitor();
  const id = await openRoom(page, server, { game: "pallankuzhi", mode: "computer", strength: 1 });
  await choose(page, "count");
  await action(page, "confirm").click();
  await expect(result(page)).toBeVisible();
  expect([(await server.state(id)).result.reason, await keptValue(page, "climb.pallankuzhi")]).toEqual(["count", null]);

  // No real game is sure to be lost and then won, so the server's word on the winner is changed on its way.
  let winner = "north";
  await page.routeWebSocket(/ws$/, (socket) => {
    socket
      .connectToServer()
      .onMessage((text) =>
        socket.send(text.replace(/"result":\{.*?\}/, `"result":${JSON.stringify({ reason: "seeds", winner })}`)),
      );
  });
  await openRoom(page, server, { mode: "computer", strength: 3 });
  await choose(page, "resign");
  await action(page, "confirm").click();
  await expect.poll(() => keptValue(page, "climb.kalah")).toEqual({ beaten: 0, won: 0, drawn: 0, lost: 1 });
  winner = "south";
  await page.reload();
  await expect.poll(() => keptValue(page, "climb.kalah")).toEqual({ beaten: 3, won: 1, drawn: 0, lost: 0 });
});

test("a move that came while the page was hidden is sown when it is shown again", async ({ server, visitor }) => {
  const { page, north } = await seated(server, visitor, { first: "north" }, { reducedMotion: "no-preference" });
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await setHidden(true);
  await north.move(0);
  await expect(headline(page)).toHaveText("Your turn");
  await Promise.all([page.locator('.table[aria-busy="true"]').waitFor({ state: "attached" }), setHidden(false)]);
  await expect(page.locator(".story-when")).toHaveText("(just now)");
});

test("a game that is forgotten in one tab is given up in the others, whatever the cookies still hold", async ({
  server,
  visitor,
}) => {
  const { page, id } = await seated(server, visitor);
  await seatCookies(page).toBe(1);
  await page
    .context()
    .route("**/browser/kept", (route) => (route.request().postDataJSON().forget ? route.abort() : route.continue()));
  const home = await page.context().newPage();
  await home.goto(server.url);
  await home.locator(`[data-room="${id}"] [data-action="forget"]`).click();
  await expect(action(page, "my-seat")).toBeVisible();
  await page.reload();
  await expect(action(page, "my-seat")).toBeVisible();
});
