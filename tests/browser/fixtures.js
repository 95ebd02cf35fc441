import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { readBoard } from "../support/board.js";
import { inRepository } from "../support/repository.js";
import { Server } from "../support/server.js";

export { expect };

export const PHONE = { width: 360, height: 640 };
const AXE = readFileSync(inRepository("node_modules/axe-core/axe.min.js"), "utf8");
const SOON = { intervals: [10], timeout: 20_000 };

/** Kalah. South's first pit captures north's row and wins 13 to 0. After the last pit, south wins by only 5. */
export const BLUNDER = {
  pits: { south: [1, 0, 0, 0, 0, 2], north: [0, 0, 0, 0, 10, 0] },
  stores: { south: 0, north: 0 },
  turn: "south",
};

/** The page steps back in its history just after a sheet closes, which would cancel a navigation begun meanwhile. */
function settleBeforeLeaving(page) {
  const isSettled = () =>
    !history.state?.extra ||
    document.querySelector(
      'dialog[open], .tool[aria-expanded="true"], .replay-bar, .result, .recap ul, .prompt .primary, [data-picking]',
    ) !== null;
  for (const name of ["goto", "reload", "goBack"]) {
    const leave = page[name].bind(page);
    page[name] = async (...given) => {
      await expect(async () => expect(await page.evaluate(isSettled)).toBe(true)).toPass(SOON);
      return leave(...given);
    };
  }
  return page;
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    await server.remove();
  },

  /**
   * Opens a page with storage of its own. A script error or a breach of the CSP on it fails the test. It has no service
   * worker unless it asks for one, since that fetches the whole site. With `engine: false` it has no WebAssembly, and
   * so asks the server for everything.
   */
  visitor: async ({ browser }, use) => {
    const contexts = [];
    const faults = [];
    await use(async ({ engine = true, ...options } = {}) => {
      const usual = { reducedMotion: "reduce", viewport: PHONE, serviceWorkers: "block" };
      const context = await browser.newContext({ ...usual, ...options });
      if (!engine) await context.addInitScript(() => delete window.WebAssembly);
      contexts.push(context);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("console", (message) => {
        const network =
          /^(Failed to load resource|WebSocket connection|An SSL certificate error)|when fetching the script|Cross-Origin-Opener-Policy/;
        if (message.type() === "error" && !network.test(message.text())) faults.push(message.text());
      });
      return settleBeforeLeaving(await context.newPage());
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
});

export const pit = (page, side, index) => page.locator(`button[data-side="${side}"][data-pit="${index}"]`);
export const playable = (page) => page.locator('button[data-pit][aria-disabled="false"]');
export const sitButton = (page) => page.locator('[data-action="sit"]');
export const headline = (page) => page.locator(".headline");

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function audit(page, screen) {
  // Loading it takes longer than running it, so each document loads it once.
  if (await page.evaluate(() => !window.axe)) await page.evaluate(AXE);
  const options = { preload: false, resultTypes: ["violations"], rules: { "target-size": { enabled: true } } };
  const violations = await page.evaluate(async (given) => (await window.axe.run(given)).violations, options);
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
  expect.soft(found, screen).toEqual([]);
}

/** Picks an entry of the room's menu. */
export async function choose(page, action) {
  await page.locator('[data-action$="menu"]:visible').click();
  const entry = page.locator(`.entries [data-action="${action}"]`);
  await entry.waitFor({ state: "attached" });
  if (!(await entry.isVisible())) await page.locator('[data-action="more"]').click();
  await entry.click();
}

/** Switches language through the masthead's list or, as a seated player must, through the settings. */
export async function switchTo(page, language) {
  await page.locator('[data-action="languages"], [data-action="settings"]').first().click();
  await page.locator(`dialog .languages [lang="${language}"]`).click();
  await expect(page.locator("html")).toHaveAttribute("lang", language);
}

/** Stops a page's installed clock. On a slow machine the chosen moment may have passed, so it tries again. */
export function freeze(page) {
  return expect(async () => page.clock.pauseAt(await page.evaluate(() => Date.now() + 3000))).toPass();
}

/** An init script. */
export function blockStorage() {
  for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  }
}

/** Makes a room as a person does, and returns its id. */
export async function startFromHome(page, site, { game, mode = "online", options = {} }) {
  await page.goto(site);
  await page.locator(`[data-choose="${game}"]`).click();
  const sheet = page.locator(".setup").last();
  const { rounds, ...folded } = options;
  if (rounds !== undefined) await sheet.locator(`[data-option="rounds"] [value="${rounds}"]`).check();
  if (Object.keys(folded).length > 0) await sheet.locator("summary").click();
  for (const [name, value] of Object.entries(folded)) await sheet.locator(`[name="${name}"]`).selectOption(`${value}`);
  await sheet.locator(`[data-mode="${mode}"]`).click();
  await expect(pit(page, "south", 0)).toBeVisible();
  return page.url().split("/").at(-1);
}

/** Seats a page in a new room, by default a one-device game of Kalah that south opens. */
export async function openRoom(page, server, room = {}) {
  const { id, token } = await server.createRoom({ game: "kalah", mode: "local", first: "south", ...room });
  await page.goto(`${server.url}/r/${id}#seat=${token}`);
  await expect(page.locator(".screen[data-seated]")).toBeVisible();
  return id;
}

/** Two pages at a game of Kalah that south opens. */
export async function seatTwo(server, south, north) {
  const id = await openRoom(south, server, { mode: "online" });
  await north.goto(`${server.url}/r/${id}`);
  await sitButton(north).click();
  await expect(headline(north)).toHaveText("Your opponent's turn");
  await expect(headline(south)).toHaveText("Your turn");
  return id;
}

export const shownBoard = (page) => page.evaluate(readBoard);

export async function expectBoards(pages, { version, board: { pits, stores } }) {
  for (const page of pages) {
    await page.locator(`.table[data-version="${version}"][aria-busy="false"]`).waitFor();
    expect(await shownBoard(page)).toEqual({ pits, stores });
  }
}

const lastSown = new WeakMap();

/** A test can come back to a place sooner than a person, which the page would take for a double tap. It then uses a key. */
async function sow(target) {
  // A key, unlike a click, does not wait for this.
  await expect(target).toBeEnabled();
  const [{ x, y }, last] = [await target.boundingBox(), lastSown.get(target.page())];
  if (last && Math.hypot(x - last.x, y - last.y) < 40) return target.press("Enter");
  lastSown.set(target.page(), { x, y });
  return target.click();
}

/** Sows a pit, and returns the server's state once it has the move. */
export async function play(page, server, id, index) {
  const before = await server.state(id);
  await sow(pit(page, before.board.turn, index));
  await expect.poll(async () => (await server.state(id)).turn_id, { intervals: [10] }).toBe(before.turn_id + 1);
  return server.state(id);
}

/** Plays to the end, comparing every page with the server after every move. */
export async function finishGame(server, id, players, watchers = []) {
  const pages = new Set([players.south, players.north, ...watchers]);
  let state = await server.state(id);
  while (state.status === "playing") {
    const choice = state.legal[state.turn_id % state.legal.length];
    state = await play(players[state.board.turn], server, id, choice);
    await expectBoards(pages, state);
  }
  expect(state.status).toBe("finished");
  return state;
}

/** What the keeper has in local storage under a name such as `setting.password`, or null. */
export const keptValue = (page, name) =>
  page.evaluate((key) => JSON.parse(localStorage.getItem(key))?.[1] ?? null, `siembra.v2.${name}`);

/** Waits until the page has fetched the engine, after which a game alone is played on the device. */
export const engineFetched = (page) => expect.poll(() => keptValue(page, "engine.build"), SOON).not.toBeNull();

/** The state of the room that a page plays in, as it was last told it, whether by the server or by the device. */
export async function stateHere(page) {
  await page.locator('.screen[data-connection="live"][data-seated]').waitFor();
  return keptValue(page, `board.${page.url().split("/").at(-1)}`);
}

/** Polls how many seats the cookies hold. */
export const seatCookies = (page) =>
  expect.poll(async () => (await page.context().cookies()).filter(({ name }) => name.startsWith("seat.")).length);

/** Reads the watch-only link from a player's menu. */
export async function watchLinkOf(page) {
  await choose(page, "watch");
  const link = await page.locator('[data-link="watch"]').inputValue();
  await page.keyboard.press("Escape");
  return link;
}
