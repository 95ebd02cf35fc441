// A game that lasts days: seats that outlive the browser's storage, and coming back to what was missed.

import jsQR from "jsqr";
import { Player, table } from "../support/players.js";
import {
  audit,
  expect,
  headline,
  openRoom,
  pit,
  play,
  press,
  seatCookies,
  seatTwo,
  sitButton,
  startFromHome,
  test,
} from "./fixtures.js";
import { action } from "./table.js";

/** What Safari does after a week. */
async function eraseStorage(page, server) {
  await page.goto(`${server.url}/api/games`);
  await page.evaluate(() => localStorage.clear());
}

test("seats outlive erased storage, by cookies that no script reads and no socket gets", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  const waiting = await startFromHome(page, server.url, { game: "kalah" });
  const alone = await openRoom(page, server, { mode: "computer" });
  await seatCookies(page).toBe(2);
  for (const cookie of await page.context().cookies()) {
    expect(cookie).toMatchObject({ httpOnly: true, sameSite: "Strict", path: "/api/browser" });
  }
  await eraseStorage(page, server);
  await page.goto(`${server.url}/r/${waiting}`);
  await expect(page.locator('[data-link="invite"]')).toBeVisible();
  await expect(sitButton(page)).toHaveCount(0);

  await eraseStorage(page, server);
  await page.goto(server.url);
  await page.locator(`[data-room="${alone}"] a`).click();
  await expect(headline(page)).toHaveText("Your turn");
  // As another site's form would send it.
  const forged = await page.request.post(`${server.url}/api/browser/kept`, { data: { forget: [alone] } });
  expect(forged.status()).toBe(400);
  await seatCookies(page).toBe(2);
});

test("a maker whose cookies could not be read does not take the friend's seat", async ({ server, visitor }) => {
  const page = await visitor();
  const id = await startFromHome(page, server.url, { game: "kalah" });
  await seatCookies(page).toBe(1);
  await eraseStorage(page, server);
  await page.route("**/api/browser/kept", (route) => route.abort());
  await page.goto(`${server.url}/r/${id}`);
  await sitButton(page).click();
  await expect(page.getByText("The server cannot be reached.")).toBeVisible();
  await page.unrouteAll();
  await expect(page.locator('[data-link="invite"]')).toBeVisible();
  expect((await server.state(id)).status).toBe("waiting");
});

test("cookies stay within what a proxy takes, and keep the games with people", async ({ server, visitor }) => {
  const page = await visitor();
  const seat = (number) => ({
    id: `${number}`.padStart(32, "a"),
    token: "b".repeat(64),
    game: "pallankuzhi",
    seats: ["south"],
  });
  for (let round = 0; round < 8; round++) {
    const keep = Array.from({ length: 20 }, (_, at) => ({
      ...seat(round * 20 + at),
      mode: round ? "computer" : "online",
    }));
    const answer = await page.request.post(`${server.url}/api/browser/kept`, {
      data: { keep },
      headers: { "x-siembra-page": "1" },
    });
    expect(JSON.stringify(answer.headersArray()).length).toBeLessThan(4096);
  }
  const cookies = await page.context().cookies();
  expect(cookies.map(({ name, value }) => `${name}=${value}`).join("; ").length).toBeLessThan(7600);
  expect(cookies.filter(({ value }) => value.includes("online"))).toHaveLength(12);
});

for (const host of ["127.0.0.1", "siembra.test"]) {
  test(`one private link carries every game to another device, at ${host}`, async ({ server, visitor }) => {
    const [page, other, site] = [await visitor(), await visitor(), `http://${host}:${server.port}`];
    const ids = [
      await startFromHome(page, site, { game: "kalah" }),
      await startFromHome(page, site, { game: "oware", mode: "local" }),
    ];
    const sent = [];
    for (const one of [page, other]) one.on("request", (request) => sent.push(request.url() + request.postData()));
    await page.goto(site);
    await action(page, "carry").click();
    const link = await page.locator('[data-link="carry"]').inputValue();
    await audit(page, "carrying");
    await other.goto(`${link}).`);
    await expect(other.locator("[data-room]")).toHaveCount(2);
    expect(other.url()).toBe(`${site}/`);
    await other.locator(`[data-room="${ids[0]}"] a`).click();
    await expect(other.locator('[data-link="invite"]')).toBeVisible();
    expect(sent.filter((request) => request.includes(link.split("#games=")[1]))).toEqual([]);
  });
}

test("the private link's QR code reads back, and an unknown link says that it has expired", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  await openRoom(page, server);
  await page.goto(server.url);
  await action(page, "carry").click();
  const pixels = await page.locator(".carry img.qr").evaluate(async (picture) => {
    await picture.decode();
    const canvas = new OffscreenCanvas(180, 180).getContext("2d");
    canvas.fillStyle = "white";
    canvas.fillRect(0, 0, 180, 180);
    canvas.drawImage(picture, 0, 0, 180, 180);
    return [...canvas.getImageData(0, 0, 180, 180).data];
  });
  expect(jsQR(Uint8ClampedArray.from(pixels), 180, 180).data).toBe(
    await page.locator('[data-link="carry"]').inputValue(),
  );
  await page.getByLabel("Paste a link").fill(`${server.url}/#games=${"0".repeat(32)}`);
  await press(page, "Open");
  await expect(page.getByText("This link has expired")).toBeVisible();
});

test("the watch link offers a seat to its holder, and to nobody else", async ({ server, visitor }) => {
  const [south, north, watcher] = [await visitor(), await visitor(), await visitor()];
  const { watch_id } = await server.state(await seatTwo(server, south, north));
  for (const page of [south, watcher]) await page.goto(`${server.url}/r/${watch_id}`);
  await press(south, "Take my seat");
  await expect(headline(south)).toHaveText("Your turn");
  await expect(headline(watcher)).toHaveText("South's turn");
  await expect(watcher.locator(".prompt")).toBeEmpty();
});

test("what happened meanwhile is told, and told again after a reload, until it is read", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  const { url, south, north } = await table(server, { first: "north" });
  await page.goto(`${url}#seat=${north.token}`);
  await pit(page, "north", 0).click();
  await expect(headline(page)).toHaveText("South's turn");
  await page.goto("about:blank");
  await north.say({ type: "offer", kind: "draw" });
  await south.say({ type: "answer", kind: "draw", accept: false });
  await south.move(0);
  await south.say({ type: "offer", kind: "takeback" });
  await north.say({ type: "answer", kind: "takeback", accept: true });
  await south.move(2);
  await south.move(0);

  await page.clock.install({ time: Date.now() + 3.5 * 3_600_000 });
  for (let visit = 0; visit < 2; visit++) {
    await (visit ? page.reload() : page.goto(url));
    const lines = [
      "Your offer of a draw was declined.",
      "South made a move.",
      "A turn was taken back.",
      "South made 2 moves.",
    ];
    await expect(page.locator(".recap li")).toHaveText(lines.map((line) => `${line} 3 hours ago`));
    await expect(action(page, "missed")).toHaveText("Show what I missed (2)");
  }
  await audit(page, "coming back");
  await action(page, "read").click();
  await page.reload();
  await expect(page.locator(".story-when")).toHaveText("(3 hours ago)");
  await expect(page.locator(".recap")).toBeHidden();
  await play(page, server, north.id, 5);
  await expect(action(page, "missed")).toBeHidden();
});

test("a round's score is told to a player whose storage was erased", async ({ server, visitor }) => {
  const page = await visitor();
  const pits = { south: [1, 0, 0, 0, 0, 0, 0], north: [0, 0, 1, 0, 0, 0, 0] };
  const position = { pits, stores: { south: 33, north: 21 }, turn: "south" };
  const { id, url, token, north } = await table(server, { game: "pallankuzhi", position });
  let state = await server.state(id);
  while (state.board.round === 1) {
    state = await new Player(server, id, state.board.turn === "south" ? token : north.token).move(state.legal[0]);
  }
  const [returner, seeds] = [state.last_move.side === "south" ? north.token : token, state.board.stores];
  const won = state.board.pits.south.reduce((sum, count) => sum + count, seeds.south);
  await page.goto(`${url}#seat=${returner}`);
  await expect(page.locator(".recap")).toContainText(new RegExp(`Round 1 ended: \\w+ ${won}, \\w+ ${56 - won}\\.`));
});

test("whatever is stuck after a whole id, the link opens the room", async ({ server, visitor }) => {
  const page = await visitor();
  const { url, token } = await server.createRoom({ game: "kalah" });
  for (const stuck of ["/", ".", ")", "%E2%80%8B", "%FF", "/a/b/", "abc", `).#seat=${token}.`]) {
    await page.goto(url + stuck);
    await expect(stuck.includes("#") ? page.locator('[data-link="invite"]') : sitButton(page)).toBeVisible();
    expect(page.url()).toBe(url);
  }
  expect((await page.goto(`${server.url}/no/such/page`)).status()).toBe(404);
  await page.getByRole("link", { name: "Go to the home page" }).click();
  await expect(page.getByRole("heading", { name: "Play mancala" })).toBeVisible();
});

test("the preview is in the maker's language, and a name is saved as it is typed", async ({ server, visitor }) => {
  const page = await visitor({ locale: "es" });
  const id = await startFromHome(page, server.url, { game: "kalah" });
  await page.locator('.lobby [name="name"]').pressSequentially("Sur");
  await expect.poll(async () => (await server.state(id)).names.south).toBe("Sur");
  const html = await (await fetch(`${server.url}/r/${id}`)).text();
  expect(html).toContain('"og:title" content="Juega a Kalah conmigo"');
  expect(html).toContain(`"og:url" content="${server.url}/r/${id}"`);
});

test("what happened meanwhile comes before the result, and Back puts each away", async ({ server, visitor }) => {
  const [room, page] = [await table(server), await visitor()];
  await room.south.say({ type: "offer", kind: "draw" });
  await room.north.say({ type: "answer", kind: "draw", accept: false });
  await room.north.say({ type: "resign" });
  await page.goto(`${room.url}#seat=${room.token}`);
  await expect(page.locator(".recap")).toContainText("declined");
  await expect(page.locator(".result")).toHaveCount(0);
  await page.evaluate(() => history.back());
  await expect(page.locator(".recap")).toBeEmpty();
  await expect(page.locator(".result")).toContainText("You win!");
});

test("a request for a seat that could not be cancelled still stands", async ({ server, visitor }) => {
  const [room, north, page] = [await table(server), await visitor(), await visitor()];
  await north.goto(`${room.url}#seat=${room.north.token}`);
  await page.goto(room.url);
  await page.locator('[data-action="my-seat"]').click();
  await page.locator('[data-ask="south"]').click();
  await page.getByRole("button", { name: "Cancel" }).waitFor();
  await page.route("**/seat-requests", (route) => route.abort());
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.locator(".notice")).toContainText("cannot be reached");
  await north.getByRole("button", { name: "Accept" }).click();
  await expect(headline(page)).toHaveText("Your turn");
});
