// What the tests of games on a device share.

import { engineFetched, expect, keptValue, playable } from "./fixtures.js";

export const DEVICE_NOTE = "This game is kept on this device.";

/** Starts a game from the home page that is showing, and returns its id. */
export async function startAlone(page, mode, { game = "kalah", level } = {}) {
  await page.locator(`[data-choose="${game}"]`).click();
  const setup = page.locator(".setup").last();
  if (level) await setup.locator('[name="level"]').selectOption(level);
  await setup.locator(`[data-mode="${mode}"]`).click();
  await expect(page.locator('.screen[data-connection="live"]')).toBeVisible();
  const id = page.url().split("/").at(-1);
  expect(await keptValue(page, `device.${id}`)).toBe(true);
  return id;
}

export async function openHome(page, site) {
  await page.goto(site);
  await engineFetched(page);
}

/** The last state that the page was told of. */
export const stateOn = (page, id) => keptValue(page, `board.${id}`);

export const shownVersion = async (page) => Number(await page.locator(".table").getAttribute("data-version"));

/** Waits until the reader may move, or the game is over. */
export const awaitTurn = (page) => playable(page).or(page.locator(".result")).first().waitFor();

/** Sows by key, so that no two moves are taken for a double tap. */
export async function playTurns(page, count = Infinity) {
  for (let turns = 0; turns < count; turns++) {
    await awaitTurn(page);
    if (await page.locator(".result").isVisible()) return;
    const before = await shownVersion(page);
    await playable(page)
      .nth(turns % (await playable(page).count()))
      .press("Enter");
    await page.locator(`.table:not([data-version="${before}"])`).waitFor();
  }
  await awaitTurn(page);
}

/** The entries of the logs in IndexedDB, by room. */
export function logsOn(page) {
  return page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await done(indexedDB.open("siembra"));
    const store = database.transaction("entries").objectStore("entries");
    const [keys, entries] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    database.close();
    const logs = {};
    for (const [at, [id]] of keys.entries()) logs[id] = [...(logs[id] ?? []), entries[at]];
    return logs;
  });
}

/** Waits until the service worker has cached the whole of the page's build. */
export async function siteCached(page) {
  const isWhole = async () => {
    const { build } = document.documentElement.dataset;
    const cacheName = (await caches.keys()).find((name) => name.endsWith(build));
    const scope = (await navigator.serviceWorker.getRegistration())?.scope;
    return Boolean(
      navigator.serviceWorker.controller && cacheName && (await caches.match(`${scope}site.json`, { cacheName })),
    );
  };
  await expect.poll(() => page.evaluate(isWhole), { intervals: [50], timeout: 60_000 }).toBe(true);
}
