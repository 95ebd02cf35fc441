import { table } from "../support/players.js";
import {
  blockStorage,
  expect,
  expectBoards,
  headline,
  openRoom,
  pit,
  play,
  playable,
  seatTwo,
  sitButton,
  startFromHome,
  test,
} from "./fixtures.js";

for (const [storage, prepare] of [
  ["working", () => {}],
  ["blocked", blockStorage],
]) {
  test(`a reload keeps both seats with ${storage} storage`, async ({ server, visitor }) => {
    const players = { south: await visitor(), north: await visitor() };
    const pages = Object.values(players);
    for (const page of pages) await page.addInitScript(prepare);
    const id = await startFromHome(players.south, server.url, { game: "kalah" });
    expect(players.south.url()).toBe(`${server.url}/r/${id}`);
    await players.north.goto(players.south.url());
    await sitButton(players.north).click();
    await expect(players.north.getByText("You: connected")).toBeVisible();

    for (const page of pages) await page.reload();
    for (let move = 0; move < 2; move++) {
      const { board } = await server.state(id);
      await expectBoards(pages, await play(players[board.turn], server, id, 0));
    }
  });
}

test("a game goes on after kill -9 and a restart", async ({ server, visitor }) => {
  const [south, north] = [await visitor(), await visitor()];
  const id = await seatTwo(server, south, north);
  const before = await play(south, server, id, 0);
  await expectBoards([south, north], before);

  await server.kill();
  await expect(north.getByText("No connection")).toBeVisible();
  await expect(playable(north)).toHaveCount(0);
  await server.start();

  expect(await server.state(id)).toEqual(before);
  await expectBoards([south, north], await play(north, server, id, 0));
  await expect(south.getByText("No connection")).toBeHidden();
});

test("a proxy's 404 is not taken for a missing room", async ({ server, visitor }) => {
  const page = await visitor();
  const id = await openRoom(page, server);
  await page.route("**/api/rooms/*", (route) => route.fulfill({ status: 404, json: { error: "Not Found" } }));
  await server.kill();
  for (let attempt = 0; attempt < 2; attempt++) await page.waitForResponse("**/api/rooms/*");
  await server.start();
  await expectBoards([page], await play(page, server, id, 0));
});

/** Returns a switch that makes the page's present socket swallow everything, while it still looks open. */
async function unreliableSockets(page) {
  let newest;
  await page.routeWebSocket(/\/ws$/, (socket) => {
    const line = { dead: false };
    const upstream = socket.connectToServer();
    socket.onMessage((message) => line.dead || upstream.send(message));
    upstream.onMessage((message) => line.dead || socket.send(message));
    newest = line;
  });
  return () => {
    newest.dead = true;
  };
}

test("a silently dead socket is replaced, and the missed move shown", async ({ server, visitor }) => {
  const [south, north] = [await visitor(), await visitor()];
  await north.clock.install();
  const cut = await unreliableSockets(north);
  const id = await seatTwo(server, south, north);
  cut();
  const state = await play(south, server, id, 0);
  await north.clock.runFor(36_000);
  await expectBoards([north], state);
  await expect(north.locator(".story")).toHaveText("Your opponent played pit A.");
});

test("Play says that it is connecting until a dead socket has been replaced", async ({ server, visitor }) => {
  const [south, north] = [await visitor(), await visitor()];
  await north.clock.install();
  const cut = await unreliableSockets(north);
  const id = await openRoom(south, server, { mode: "online" });
  await north.goto(`${server.url}/r/${id}`);
  await expect(sitButton(north)).toBeEnabled();
  cut();
  await sitButton(north).click();
  await expect(headline(south)).toHaveText("Your turn");
  await expect(headline(north)).toHaveText("Connecting…");
  await expect(sitButton(north)).toBeDisabled();
  await north.clock.runFor(7000);
  await expect(headline(north)).toHaveText("Your opponent's turn");
});

test("the guest who has won the seat is never told that the game is full", async ({ server, visitor }) => {
  const [{ url }, page] = [await server.createRoom({ game: "kalah", first: "south" }), await visitor()];
  const hellos = { isHeld: false, release() {} };
  await page.routeWebSocket(/\/ws$/, (socket) => {
    const onward = socket.connectToServer();
    socket.onMessage((message) => {
      hellos.release = () => onward.send(message);
      if (!hellos.isHeld) hellos.release();
    });
  });
  await page.goto(url);
  await expect(sitButton(page)).toBeEnabled();
  hellos.isHeld = true;
  await sitButton(page).click();
  await expect(page.locator('.screen[data-status="playing"]')).toBeVisible();
  await expect(headline(page)).toHaveText("Connecting…");
  expect(await page.locator(".full, .audience").count()).toBe(0);
  hellos.isHeld = false;
  hellos.release();
  await expect(headline(page)).toHaveText("Your opponent's turn");
});

test("chat stays unread until its panel's script has come", async ({ server, visitor }) => {
  const [room, page] = [await table(server), await visitor({ viewport: { width: 360, height: 640 } })];
  await page.route("**/room-sheets.js*", (route) => route.abort());
  await page.goto(`${room.url}#seat=${room.token}`);
  await expect(headline(page)).toHaveText("Your turn");
  await room.north.say({ type: "chat", text: "hello there" });
  const chat = page.locator('[data-action="chat"]');
  await chat.click();
  await pit(page, "south", 0).click();
  await expect(headline(page)).toHaveText("Your opponent's turn");
  await expect(chat).toHaveAccessibleName("Chat (1 unread)");
  await page.unrouteAll();
  await expect(page.getByRole("log")).toContainText("hello there");
});

test("a clock that waited for the server's disk runs again once the connection is lost", async ({
  server,
  visitor,
}) => {
  const [room, page] = [await table(server, { clock: { minutes: 1, increment: 0 } }), await visitor()];
  await room.south.move(0);
  await room.north.move(0);
  const sockets = [];
  await page.routeWebSocket(/\/ws$/, (socket) => {
    if (sockets.push(socket) > 1) return socket.close();
    socket.connectToServer().onMessage((text) => {
      socket.send(text.replace(/"starts_in_ms":\d+/, '"starts_in_ms":86400000'));
    });
  });
  await page.goto(`${room.url}#seat=${room.token}`);
  await expect(headline(page)).toHaveText("Your turn");
  const clock = page.getByRole("timer").last();
  const held = await clock.textContent();
  await sockets[0].close();
  await expect(clock).not.toHaveText(held);
});

test("a move made into a dead socket is sent again", async ({ server, visitor }) => {
  const page = await visitor();
  const cut = await unreliableSockets(page);
  const id = await openRoom(page, server);
  cut();
  await pit(page, "south", 0).click();
  await expect(headline(page)).toHaveText("Sending your move…");
  await expect(headline(page)).toHaveText("North's turn");
  expect((await server.state(id)).last_move).toEqual({ side: "south", pit: 0, kind: "sow" });
});

for (const lost of ["request", "answer"]) {
  test(`the guest gets the seat though Play's ${lost} is lost`, async ({ server, visitor }) => {
    const guest = await visitor();
    const { id } = await server.createRoom({ game: "kalah", first: "north" });
    const lose = async (route) => {
      if (lost === "answer") await route.fetch();
      await route.abort();
    };
    await guest.route("**/seats", lose, { times: 1 });
    await guest.goto(`${server.url}/r/${id}`);
    await sitButton(guest).click();
    if (lost === "request") {
      await expect(guest.getByText("The server cannot be reached")).toBeVisible();
      await guest.reload();
      await sitButton(guest).click();
    }
    await expect(headline(guest)).toHaveText("Your turn");
    await expect(guest.getByRole("alert")).toBeHidden();
  });
}

test("a page from another build reloads once and keeps its seat", async ({ server, visitor }) => {
  const page = await visitor();
  let loads = 0;
  page.on("request", (request) => {
    if (request.isNavigationRequest()) loads += 1;
  });
  await page.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((text) => socket.send(JSON.stringify({ ...JSON.parse(text), build: "newer" })));
  });
  // As if a cache kept giving the reload the old page.
  await page.route("**/r/*", (route) =>
    route.request().isNavigationRequest() ? route.fallback() : route.fulfill({ body: '<html data-build="newer">' }),
  );
  const id = await openRoom(page, server);
  await page.waitForFunction(() => performance.getEntriesByType("navigation")[0].type === "reload");
  await expectBoards([page], await play(page, server, id, 0));
  expect(loads).toBe(2);
});

for (const [file, status] of [
  ["js/room.js", 404],
  ["css/room.css", 502],
]) {
  test(`an invitation whose ${file} fails twice opens by itself`, async ({ server, visitor }) => {
    const [{ url }, page] = [await server.createRoom({ game: "kalah" }), await visitor()];
    await page.goto(url);
    await page.route(`**/${file}`, (route) => route.fulfill({ status }), { times: 2 });
    await page.reload();
    await page.waitForEvent("load");
    await expect(page.locator('[data-action="sit"]')).toHaveCSS("border-top-style", "solid");
  });
}

test("an invitation whose two files come back at different times opens by itself", async ({ server, visitor }) => {
  const [{ url }, page] = [await server.createRoom({ game: "kalah" }), await visitor()];
  await page.route("**/css/room.css", (route) => route.abort(), { times: 1 });
  await page.route("**/js/room.js", (route) => route.abort(), { times: 2 });
  await page.goto(url);
  await expect(sitButton(page)).toHaveCSS("border-top-style", "solid");
});
