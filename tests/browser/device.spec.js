import { readFileSync } from "node:fs";
import { awaitTurn, DEVICE_NOTE, logsOn, openHome, playTurns, shownVersion, startAlone, stateOn } from "./device.js";
import {
  audit,
  blockStorage,
  choose,
  expect,
  expectBoards,
  headline,
  keptValue,
  playable,
  press,
  seatCookies,
  shownBoard,
  startFromHome,
  test,
} from "./fixtures.js";
import { action, openMoves } from "./table.js";

/** The requests and sockets that a page's context has begun since, but for files and cookies. */
function questionsOf(page) {
  const asked = [];
  page.on("websocket", (socket) => asked.push(socket.url()));
  page.context().on("request", (request) => /\/api\/(?!browser)/.test(request.url()) && asked.push(request.url()));
  return asked;
}

const isOnServer = async (server, id) => (await fetch(`${server.url}/api/rooms/${id}`)).ok;

async function watchLinkOnceMoved(page) {
  await expect(page.locator('[data-link="watch"]')).toBeVisible();
  const link = await page.locator('[data-link="watch"]').inputValue();
  await page.keyboard.press("Escape");
  return link;
}

test("a game against the computer, its hint, its record and its review ask the server nothing", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  await page.addInitScript(() => {
    navigator.storage.persist = async () => localStorage.setItem("asked to persist", "yes");
  });
  await openHome(page, server.url);
  const asked = questionsOf(page);
  const id = await startAlone(page, "computer");
  await playTurns(page, 2);
  await action(page, "hint").click();
  await expect(page.locator(".pit[data-best]")).toHaveCount(1);
  await action(page, "menu").click();
  await expect(page.locator(".kept")).toHaveText(DEVICE_NOTE);
  await page.keyboard.press("Escape");

  const before = await shownBoard(page);
  await page.reload();
  await expect(page.locator('.screen[data-connection="live"]')).toBeVisible();
  expect(await shownBoard(page)).toEqual(before);
  await playTurns(page);
  const { status, board, ply } = await stateOn(page, id);
  expect([status, board.stores.south + board.stores.north]).toEqual(["finished", 48]);
  const { won, drawn, lost } = await keptValue(page, "climb.kalah");
  expect(won + drawn + lost).toBe(1);

  await action(page, "put-away").click();
  await openMoves(page);
  await expect(page.locator(".move-list .move")).toHaveCount(1 + ply);
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("a[download]").click()]);
  expect(download.suggestedFilename()).toBe("kalah-1.txt");
  const read = await fetch(`${server.url}/api/records`, { method: "POST", body: readFileSync(await download.path()) });
  expect((await read.json()).moves).toHaveLength(ply);
  await action(page, "analyse").click();
  await expect
    .poll(() => page.evaluate(() => Object.keys(localStorage).some((key) => key.includes(".review."))))
    .toBe(true);

  await page.goto(server.url);
  await expect(page.locator(`.yours [data-room="${id}"]`)).toContainText("Computer");
  expect(asked).toEqual([]);
  expect(await isOnServer(server, id)).toBe(false);
  await seatCookies(page).toBe(0);
  expect(await page.evaluate(() => localStorage.getItem("asked to persist"))).toBe("yes");
});

test("two tabs that move at once leave one game, which both show", async ({ server, visitor }) => {
  const one = await visitor();
  await openHome(one, server.url);
  const id = await startAlone(one, "local");
  const two = await one.context().newPage();
  await two.goto(one.url());
  for (let round = 0; round < 6; round++) {
    await Promise.all([one, two].map(awaitTurn));
    // At one moment, the first and the last of the pits that can be sown.
    const moment = Date.now() + 100;
    const race = async ([moment, at]) => {
      const target = [...document.querySelectorAll('.pit[aria-disabled="false"]')].at(at);
      await new Promise((resolve) => setTimeout(resolve, moment - Date.now()));
      target.click();
    };
    await Promise.all([one.evaluate(race, [moment, 0]), two.evaluate(race, [moment, -1])]);
    await expect(async () => {
      const [{ [id]: log }, state] = [await logsOn(one), await stateOn(one, id)];
      expect(log.length).toBeGreaterThan(round + 1);
      expect(await Promise.all([one, two].map(shownVersion))).toEqual([log.length, log.length]);
      await expectBoards([one, two], state);
    }).toPass();
  }
  // The server plays it all again, and would refuse a move that did not follow from the one before.
  const state = await stateOn(one, id);
  await choose(one, "watch");
  await watchLinkOnceMoved(one);
  expect((await server.state(id)).board).toEqual(state.board);
});

test("the watch link moves a game to the server whole, and every tab goes on there", async ({ server, visitor }) => {
  const [page, watcher] = [await visitor(), await visitor()];
  await openHome(page, server.url);
  const id = await startAlone(page, "computer");
  await playTurns(page, 2);
  await choose(page, "resign");
  await press(page, "Resign");
  await action(page, "rematch").click();
  await expect(page.locator(".result")).toBeHidden();
  await playTurns(page, 3);
  await choose(page, "takeback");
  await expect.poll(async () => (await stateOn(page, id)).board_change).toBe("takeback");
  await awaitTurn(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await page.bringToFront();
  const before = await stateOn(page, id);

  await choose(page, "watch");
  await watcher.goto(await watchLinkOnceMoved(page));
  const { keep_days, moved_at, ...moved } = await server.state(id);
  expect(before).toMatchObject(moved);
  expect(Math.abs(moved_at - before.moved_at)).toBeLessThan(10_000);
  expect([keep_days, moved.game_number, moved.score.north]).toEqual([90, 2, 1]);
  expect(await logsOn(page)).toEqual({});
  await seatCookies(page).toBe(1);

  await expect(action(page, "menu")).toBeVisible();
  await playTurns(page, 1);
  const after = await server.state(id);
  expect(after.version).toBeGreaterThan(before.version);
  await expectBoards([page, other, watcher], after);
});

/** Leaves a copy of the game on the server, while the game goes on here. `look` runs while the sheet says so. */
async function loseHandover(page, look) {
  await page.route("**/api/handovers", (route) => route.fetch().then(() => route.abort()));
  await choose(page, "watch");
  await expect(page.locator(".handover .problem")).toContainText("The server cannot be reached");
  await look?.();
  await page.keyboard.press("Escape");
  await page.unrouteAll({ behavior: "wait" });
}

test("a handover that fails, or whose answer is lost, leaves the game playable and loses nothing", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  await openHome(page, server.url);
  const id = await startAlone(page, "local");
  await playTurns(page, 2);
  await loseHandover(page, () => audit(page, "a failed handover"));
  expect((await server.state(id)).ply).toBe(2);

  await playTurns(page, 3);
  await choose(page, "watch");
  await watchLinkOnceMoved(page);
  expect((await server.state(id)).ply).toBe(5);
  await expectBoards([page], await server.state(id));
});

test("a server's password is needed only to move a game there", async ({ server, visitor }) => {
  await server.configure("--create-password", "sesame");
  const page = await visitor();
  await openHome(page, server.url);
  const id = await startAlone(page, "local");
  await choose(page, "watch");
  for (const [typed, note] of [
    ["wrong", "needs its password"],
    ["sesame", "not this server's password"],
  ]) {
    await expect(page.locator("#password-note")).toContainText(note);
    expect(await isOnServer(server, id)).toBe(false);
    expect(await keptValue(page, "setting.password")).toBeNull();
    await page.getByLabel("Password", { exact: true }).fill(typed);
    await page.keyboard.press("Enter");
  }
  await watchLinkOnceMoved(page);
  expect(await isOnServer(server, id)).toBe(true);
});

test("Another device carries the games that were on this one", async ({ server, visitor }) => {
  const [page, other] = [await visitor(), await visitor()];
  const ids = [];
  for (const mode of ["local", "computer"]) {
    await openHome(page, server.url);
    ids.push(await startAlone(page, mode));
    await playTurns(page, 2);
  }
  await choose(page, "carry");
  await other.goto(await page.locator('[data-link="carry"]').inputValue());
  await expectBoards([other], await server.state(ids[1]));
  await expect(playable(other).first()).toBeVisible();
  await other.goto(server.url);
  for (const id of ids) await expect(other.locator(`.yours [data-room="${id}"] .standing`)).toContainText(/turn|move/);
});

/** The home page offers no clock that a test could wait for. */
async function setClock(page, clock) {
  await page.evaluate(
    (stored) => localStorage.setItem("siembra.v2.setup.kalah", stored),
    JSON.stringify([1, { clock }]),
  );
  await page.reload();
}

test("a clock runs out on the device, even while no page is open", async ({ server, visitor }) => {
  const page = await visitor();
  await openHome(page, server.url);
  await setClock(page, { minutes: 0.05, increment: 0 });
  const id = await startAlone(page, "local");
  while (!(await stateOn(page, id)).clock.running) await playTurns(page, 1);
  await page.goto(server.url);
  await expect(async () => {
    await page.reload();
    await expect(page.locator(`[data-room="${id}"] .standing`)).toContainText("Finished", { timeout: 1000 });
  }).toPass();
  await page.locator(`[data-room="${id}"] a`).click();
  await expect(headline(page)).toContainText("time");
  await action(page, "share-result").click();
  await expect(page.locator('[data-link="game"]')).toBeVisible();
  expect((await server.state(id)).result.reason).toBe("time");
});

test("a game outlives the erasure of local storage, and one that is deleted is gone", async ({ server, visitor }) => {
  const page = await visitor();
  await openHome(page, server.url);
  const id = await startAlone(page, "local");
  await playTurns(page, 2);
  const state = await stateOn(page, id);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expectBoards([page], state);
  await page.evaluate(() => localStorage.clear());
  await page.goto(server.url);
  await page.locator(`[data-room="${id}"] a`).click();
  await playTurns(page, 1);

  await choose(page, "delete");
  await press(page, "Delete the room");
  await expect(page.locator(".gone h1")).toHaveText("This room was deleted");
  expect(await logsOn(page)).toEqual({});
  await page.goto(server.url);
  await expect(page.locator("[data-choose]").first()).toBeVisible();
  await expect(page.locator(".yours")).toBeHidden();
});

test("a move that the device cannot store goes back, and says why", async ({ server, visitor }) => {
  const page = await visitor();
  await openHome(page, server.url);
  const id = await startAlone(page, "local");
  const before = await shownBoard(page);
  const refuse = (isFull) => {
    self.add ??= IDBObjectStore.prototype.add;
    IDBObjectStore.prototype.add = isFull
      ? function () {
          this.transaction.abort();
          return self.add.call(this);
        }
      : self.add;
  };
  for (const worker of page.workers()) await worker.evaluate(refuse, true);
  await playable(page).first().press("Enter");
  await expect(page.locator(".notice")).toContainText("This device could not save that");
  await expect.poll(() => shownBoard(page)).toEqual(before);
  for (const worker of page.workers()) await worker.evaluate(refuse, false);
  await playTurns(page, 1);
  expect((await logsOn(page))[id]).toHaveLength(2);
});

for (const [lack, prepare] of Object.entries({
  WebAssembly: (page) => page.addInitScript(() => delete window.WebAssembly),
  "the engine yet": (page) => page.route("**/engine.wasm", () => {}),
  storage: (page) => page.addInitScript(blockStorage),
})) {
  test(`a browser that has not got ${lack} plays through the server`, async ({ server, visitor }) => {
    const page = await visitor();
    await prepare(page);
    const id = await startFromHome(page, server.url, { game: "kalah", mode: "computer" });
    await playTurns(page, 2);
    await expectBoards([page], await server.state(id));
  });
}

test("a game moves although the clock has run out in the copy that a failed try left", async ({ server, visitor }) => {
  const page = await visitor();
  await openHome(page, server.url);
  await setClock(page, { minutes: 0.15, increment: 60 });
  const id = await startAlone(page, "local");
  while (!(await stateOn(page, id)).clock.running) await playTurns(page, 1);
  await loseHandover(page);
  await playTurns(page, 4);
  await expect.poll(async () => (await server.state(id)).result?.reason, { timeout: 20_000 }).toBe("time");

  const { ply, board } = await stateOn(page, id);
  await choose(page, "watch");
  await watchLinkOnceMoved(page);
  expect(await server.state(id)).toMatchObject({ status: "playing", ply, board });
});

test("deleting a game deletes the copy that a failed try left, and every tab says so", async ({ server, visitor }) => {
  const page = await visitor();
  await openHome(page, server.url);
  const id = await startAlone(page, "local");
  await loseHandover(page);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await awaitTurn(other);
  await page.bringToFront();
  await choose(page, "delete");
  await press(page, "Delete the room");
  await expect.poll(() => isOnServer(server, id)).toBe(false);
  await expect(page.locator(".gone h1")).toHaveText("This room was deleted");
  await expect(other.locator(".gone p")).toHaveText("It has been deleted, or this browser has erased it.");
});

test("a game that the server will not take holds up neither the others nor the link", async ({ server, visitor }) => {
  const page = await visitor();
  const ids = [];
  while (ids.length < 3) {
    await openHome(page, server.url);
    ids.push(await startAlone(page, "local"));
  }
  const [refused, ...others] = ids.sort();
  const { token } = await keptValue(page, `seat.${refused}`);
  await page.route("**/api/handovers", async (route) => {
    const isRefused = (await route.request().postDataBuffer())?.includes(token);
    await (isRefused ? route.fulfill({ status: 413, body: "Too large" }) : route.fallback());
  });
  await choose(page, "carry");
  for (const id of others) await expect.poll(() => isOnServer(server, id)).toBe(true);
  await expect(page.locator('[data-link="carry"]')).toBeVisible();
  await expect(page.locator(".handover")).toContainText("still only on this device");
  expect(Object.keys(await logsOn(page))).toEqual([refused]);
});

test("a game opens on the analysis board, and a new one stays here, once local storage is erased", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  await openHome(page, server.url);
  await page.evaluate(() => localStorage.clear());
  const id = await startAlone(page, "local");
  await playTurns(page, 2);
  const { watch_id } = await stateOn(page, id);
  await page.evaluate(() => localStorage.clear());
  await page.goto(`${server.url}/study#room=${watch_id}`);
  await expect(page.locator(".board")).toBeVisible();
});
