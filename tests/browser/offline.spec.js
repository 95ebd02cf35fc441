import { table } from "../support/players.js";
import { awaitTurn, openHome, playTurns, siteCached, startAlone, stateOn } from "./device.js";
import {
  test as base,
  choose,
  expect,
  expectBoards,
  freeze,
  headline,
  keptValue,
  pit,
  playable,
  press,
  switchTo,
} from "./fixtures.js";
import { Line } from "./line.js";
import { action } from "./table.js";

const NEWER = "b0b0b0b0b0";
const PORTAL = [200, "text/html", "<h1>Welcome aboard. Please sign in.</h1>"];

const test = base.extend({
  line: async ({ server }, use) => {
    const line = await new Line().open(server);
    await use(line);
    line.close();
  },
  page: async ({ visitor }, use) => use(await visitor({ serviceWorkers: "allow" })),
});

/** Undefined while the page is reloading. */
const buildOf = (page) => page.evaluate(() => document.documentElement.dataset.build).catch(() => undefined);

async function install(page, line) {
  await openHome(page, line.url);
  await siteCached(page);
}

async function installInRoom(page, line, server) {
  const room = await table(server);
  await page.goto(`${line.url}/r/${room.id}#seat=${room.token}`);
  await siteCached(page);
  return room;
}

const cachedTexts = (page) =>
  page.evaluate(async () => {
    const all = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).matchAll()));
    return Promise.all(all.flat().map(async (response) => (await response.text()).slice(0, 100)));
  });

test("after one visit, all that needs nobody else works with no network, in every game", async ({
  server,
  line,
  page,
}) => {
  const { games } = await (await fetch(`${server.url}/api/games`)).json();
  await install(page, line);
  line.cut();

  for (const [at, { name }] of games.entries()) {
    await page.goto(line.url);
    await startAlone(page, at % 2 ? "local" : "computer", { game: name });
    await playTurns(page, 2);
    expect(await page.locator("main").innerText()).not.toMatch(/\b(game|status|story)\.[a-z_]+/);
  }
  await choose(page, "resign");
  await press(page, "Resign");
  await action(page, "review").click();
  await expect
    .poll(() => page.evaluate(() => Object.keys(localStorage).some((key) => key.includes(".review."))))
    .toBe(true);

  await page.goto(line.url);
  await page.locator(".yours summary").click();
  await expect(page.locator(".yours [data-room]")).toHaveCount(games.length);
  await action(page, "daily").click();
  const puzzle = await (await fetch(`${server.url}/api${new URL(page.url()).pathname}`)).json();
  await pit(page, "south", puzzle.best).click();
  await expect
    .poll(() => page.evaluate(() => Object.keys(history.state).some((key) => key.startsWith("progress_"))))
    .toBe(true);

  await page.goto(`${line.url}/study#record`);
  const record = Buffer.from("\ufeff[Variant Oware]\n[South Añá]\n1. F f", "utf16le");
  await page.locator('input[type="file"]').setInputFiles({ name: "game.txt", mimeType: "text/plain", buffer: record });
  await expect(page).toHaveURL(/game=oware.*south=A%C3%B1%C3%A1/);

  await page.goto(`${line.url}/en/rules/congkak`);
  await page.locator(".example .controls button").first().click();
  await expect(page.locator(".example .told").first()).toContainText("You played");
});

test("only the reader's language is cached, and one that is chosen with no network comes with it", async ({
  line,
  page,
}) => {
  // A friend's link in another language does not count.
  await page.goto(`${line.url}/es/rules/kalah`);
  await siteCached(page);
  expect(line.asked.filter((path) => path.includes("/lang/room/"))).toEqual([
    `/static/${line.build}/lang/room/en.json`,
  ]);
  await page.goto(line.url);
  line.cut();
  await action(page, "languages").click();
  await page.locator('dialog [lang="te"]').click();
  await page.goto(`${line.url}/rules/kalah`);
  await expect(page.locator("h1")).toHaveText("How to play Kalah");
  await action(page, "languages").click();
  await expect(page.locator("dialog .problem")).toContainText("No connection");

  line.mend();
  await expect(page.locator("html")).toHaveAttribute("lang", "te");
  const cached = async () => (await (await caches.match("/site.json")).json()).cached;
  await expect.poll(() => page.evaluate(cached)).toEqual(["te", "en"]);
});

test("a returning visitor plays while the network says nothing at all", async ({ line, page }) => {
  await install(page, line);
  await page
    .context()
    .route("**", (route) =>
      route.request().serviceWorker() || route.request().url().includes("/api/") ? undefined : route.fallback(),
    );
  await page.goto(line.url);
  await startAlone(page, "computer");
  await playTurns(page, 2);
});

test("an invitation that waits for a silent network keeps nobody from playing alone", async ({ line, page }) => {
  await install(page, line);
  await page.clock.install();
  await freeze(page);
  await page.context().route("**/api/**", () => {});
  const invite = page.locator('.setup [data-mode="online"]').last();
  await page.locator('[data-choose="kalah"]').click();
  await invite.click();
  await expect(invite).toBeDisabled();
  await expect(page.locator('.setup [data-mode="local"]').last()).toBeEnabled();
  await page.clock.resume();
  await page.locator('.setup [data-mode="computer"]').last().click();
  await playTurns(page, 2);
});

test("a game by link shows its last known board, says that there is no connection, and catches up", async ({
  server,
  line,
  page,
}) => {
  const room = await installInRoom(page, line, server);
  await pit(page, "south", 0).click();
  await expect(headline(page)).toHaveText("Your opponent's turn");
  const last = await server.state(room.id);
  line.cut();
  await room.north.move(0);

  await page.goto(line.url);
  await expect(page.locator(`[data-room="${room.id}"] .standing`)).toHaveText("Their turn");
  await page.locator(`[data-room="${room.id}"] a`).click();
  await expectBoards([page], last);
  await expect(page.locator(".notice")).toContainText("No connection");
  line.mend();
  await expectBoards([page], await server.state(room.id));
  await expect(headline(page)).toHaveText("Your turn");

  await room.north.say({ type: "resign" });
  await expect.poll(() => keptValue(page, `moves.${room.watch_id}.1`)).not.toBeNull();
  line.cut();
  await action(page, "review").click();
  await expect(page.locator(".board")).toBeVisible();
});

test("after an upgrade the new page takes over once nothing is open, with the game as it was", async ({
  line,
  page,
}) => {
  await install(page, line);
  const id = await startAlone(page, "computer");
  await playTurns(page, 2);
  const [older, state] = [line.build, await stateOn(page, id)];
  await action(page, "menu").click();
  line.upgrade(NEWER);
  await page.evaluate(() => {
    window.told = new Promise((resolve) => navigator.serviceWorker.addEventListener("message", resolve));
    dispatchEvent(new Event("online"));
    return window.told;
  });
  // The older page still gets its own files, which the server no longer has.
  expect(await page.evaluate((path) => fetch(path).then(({ ok }) => ok), `/static/${older}/lang/en.json`)).toBe(true);
  expect(await buildOf(page)).toBe(older);

  await page.keyboard.press("Escape");
  await expect.poll(() => buildOf(page)).toBe(NEWER);
  line.cut();
  await expectBoards([page], state);
  await playTurns(page, 1);
  const files = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  expect(files.filter((url) => url.includes("/static/") && !url.includes(NEWER))).toEqual([]);

  line.mend();
  line.upgrade("c0c0c0c0c0");
  await page.goto(line.url);
  await expect.poll(() => buildOf(page)).toBe(line.build);
  expect((await page.evaluate(() => caches.keys())).map((name) => name.slice(-10))).toEqual([NEWER, line.build]);
});

test("a room by link moves to the new build after an upgrade, and keeps its seat", async ({ server, line, page }) => {
  await installInRoom(page, line, server);
  line.upgrade(NEWER);
  await expect.poll(() => buildOf(page)).toBe(NEWER);
  await playable(page).first().click();
  await expect(headline(page)).toHaveText("Your opponent's turn");
});

test("a portal's or a proxy's page is never cached, and an upgrade that is cut short leaves the old build whole", async ({
  line,
  page,
}) => {
  await install(page, line);
  const older = line.build;
  line.upgrade(NEWER);
  line.answer = (path) =>
    (path.endsWith("room.js") ? PORTAL : path.endsWith("study.js") && [502, "text/html", "<h1>Bad"]) || undefined;
  await page.evaluate(async () => {
    const changed = new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve));
    await (await navigator.serviceWorker.getRegistration()).update();
    await changed;
  });
  expect((await cachedTexts(page)).filter((text) => text.includes("<h1>"))).toEqual([]);

  line.cut();
  await page.reload();
  expect(await buildOf(page)).toBe(older);
  await startAlone(page, "local");
  await playTurns(page, 1);

  line.answer = () => undefined;
  line.mend();
  await page.reload();
  expect(await buildOf(page)).toBe(NEWER);
  await siteCached(page);
  line.answer = () => PORTAL;
  await page.reload();
  await playTurns(page, 1);
});

test("a worker of 0.1, which passed every page on to the network, gives way", async ({ line, page }) => {
  const earlier = `addEventListener("install", () => skipWaiting());
    addEventListener("fetch", (event) => event.request.mode === "navigate" && event.respondWith(fetch(event.request)));`;
  line.answer = (path) => (path.startsWith("/worker.js") ? [200, "text/javascript", earlier] : PORTAL);
  await page.goto(line.url);
  await page.evaluate(() =>
    navigator.serviceWorker.register("worker.js?language=en").then(() => navigator.serviceWorker.ready),
  );
  line.answer = () => undefined;
  let letGo;
  const held = new Promise((resolve) => {
    letGo = resolve;
  });
  await page.context().route("**/study.js", (route) => held.then(() => route.fallback()));
  await page.clock.install();
  await openHome(page, line.url);
  const isInstalling = async () => Boolean((await navigator.serviceWorker.getRegistration()).installing);
  await expect.poll(() => page.evaluate(isInstalling)).toBe(true);
  // A message to it now could make the reload hang.
  await page.evaluate(() => {
    window.messages = [];
    ServiceWorker.prototype.postMessage = (message) => window.messages.push(message);
  });
  await page.clock.runFor(20_000);
  expect(await page.evaluate(isInstalling)).toBe(true);
  expect(await page.evaluate(() => window.messages)).toEqual([]);
  const changed = page.evaluate(
    () => new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", () => resolve())),
  );
  letGo();
  await changed;
  await siteCached(page);
  line.cut();
  await page.reload();
  await startAlone(page, "local");
});

test("on plain http there is no worker, and a game goes on without the network and through an upgrade", async ({
  line,
  page,
}) => {
  await openHome(page, `http://siembra.test:${line.port}`);
  expect(await page.evaluate(() => "serviceWorker" in navigator)).toBe(false);
  const id = await startAlone(page, "computer");
  line.cut();
  await playTurns(page, 3);
  const state = await stateOn(page, id);
  line.mend();
  line.upgrade(NEWER);
  // The old page asks for a file that only its own build has.
  await switchTo(page, "es");
  await expect.poll(() => buildOf(page)).toBe(NEWER);
  await expectBoards([page], state);
  await awaitTurn(page);
});

test("a first cache that is cut short is finished when the line is back", async ({ line, page }) => {
  line.answer = (path) => (path.endsWith("study.js") ? [502, "text/html", "<h1>Bad"] : undefined);
  await openHome(page, line.url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  line.answer = () => undefined;
  await siteCached(page);
});

test("an upgrade outlasts a failed request for the worker, and a line that drops while it is cached", async ({
  server,
  line,
  page,
}) => {
  await installInRoom(page, line, server);
  let asked = 0;
  line.answer = (path) => {
    if (path.endsWith("study.js")) line.cut();
    return path.startsWith("/worker.js") && asked++ === 0 ? [502, "text/html", "<h1>Bad"] : undefined;
  };
  const changed = page.evaluate(
    () => new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", () => resolve())),
  );
  line.upgrade(NEWER);
  await changed;
  await expect(page.locator(".notice")).toContainText("No connection");
  line.answer = () => undefined;
  line.mend();
  await expect.poll(() => buildOf(page), { timeout: 30_000 }).toBe(NEWER);
  await siteCached(page);
});

test("with no cache, the page waits for the server before it reloads", async ({ server, line, page }) => {
  const room = await table(server);
  const address = `http://siembra.test:${line.port}/r/${room.id}`;
  await page.goto(`${address}#seat=${room.token}`);
  await action(page, "menu").click();
  await expect(page.locator("dialog[open]")).toBeVisible();
  const heard = page.evaluate(() => new Promise((resolve) => addEventListener("siembra-build", () => resolve())));
  line.upgrade(NEWER);
  await heard;
  line.cut();
  const failure = page.waitForEvent("requestfailed", (request) => request.url() === address);
  await page.keyboard.press("Escape");
  expect((await failure).isNavigationRequest()).toBe(false);
  await expectBoards([page], await server.state(room.id));
  line.mend();
  await expect.poll(() => buildOf(page)).toBe(NEWER);
});

test("an upgrade waits for a form that is half filled in", async ({ line, page }) => {
  await page.clock.install();
  await install(page, line);
  await page.goto(`${line.url}/t`);
  const older = line.build;
  await page.locator('[name="code"]').fill("ABC");
  await page.locator('[name="code"]').blur();
  line.upgrade(NEWER);
  await page.evaluate(() => {
    dispatchEvent(new Event("online"));
    const isNewer = ({ data }) => data.build !== document.documentElement.dataset.build;
    return new Promise((done) => navigator.serviceWorker.addEventListener("message", (one) => isNewer(one) && done()));
  });
  await page.clock.runFor(10_000);
  await expect(page.locator('[name="code"]')).toHaveValue("ABC");
  expect(await buildOf(page)).toBe(older);
  await page.locator('[name="code"]').fill("");
  await expect.poll(() => buildOf(page)).toBe(NEWER);
});

test("the cache outlasts a proxy's own 404, and gives way to another site at its address", async ({ line, page }) => {
  await install(page, line);
  line.answer = () => [404, "text/html", "<h1>Not found"];
  line.asked = [];
  await page.reload();
  await expect.poll(() => line.asked).toContain("/worker.js");
  await page.reload();
  expect(await buildOf(page)).toBe(line.build);

  line.answer = (path) => (path === "/" ? [200, "text/html", "<h1>Recipes"] : [404, "text/html", "<h1>Not found"]);
  await expect.poll(() => page.reload().then((answer) => answer.text())).toBe("<h1>Recipes");
});
