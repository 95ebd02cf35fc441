// Someone who has been here once comes back on a slow line, and plays each kind of game. Prints the waits, as JSON:
//   node bench/page/commuter.js http://127.0.0.1:8080

import assert from "node:assert/strict";
import { chromium } from "@playwright/test";
import config from "../../playwright.config.js";
import { siteCached } from "../../tests/browser/device.js";
import { table } from "../../tests/support/players.js";
import { Server } from "../../tests/support/server.js";
import { PHONE, tapSlowly } from "./finger.js";
import { ROUND_TRIP_MS, slowLink } from "./link.js";

const GAME = process.env.GAME ?? "pallankuzhi";
const PLAYABLE = '.pit[aria-disabled="false"]';
/** So long that a single one would outweigh all else. */
const LONG_ROUND_TRIP_MS = 20_000;

/** Runs in the page. Times a tap from the finger's lifting until a frame with seeds in the air is on the screen. */
function watch() {
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const lifted = new Promise((resolve) => addEventListener("pointerup", resolve, { capture: true, once: true }));
  // The browser reports only what takes longer than this.
  let shown = 16;
  new PerformanceObserver((list) => {
    shown = list.getEntriesByName("pointerup")[0]?.duration ?? shown;
  }).observe({ type: "event", durationThreshold: 16 });
  window.figures = lifted.then(async ({ timeStamp }) => {
    await frame();
    const isInFirstFrame = document.querySelector(".flying");
    while (!document.querySelector(".flying")) await frame();
    await frame();
    const late = performance.now() - timeStamp;
    // By the end of the move the browser has long since made its report.
    for (const isBusy of [false, true]) while (document.querySelector(`.table[aria-busy="${isBusy}"]`)) await frame();
    return isInFirstFrame ? shown : late;
  });
}

const url = new URL(process.argv[2]);
const server = { url: url.origin, port: url.port, createRoom: Server.prototype.createRoom };
const link = await slowLink(url);
const site = `http://127.0.0.1:${link.port}`;
const browser = await chromium.launch(config.use.launchOptions);
const page = await browser.newPage(PHONE);
link.roundTripMs = 0;
await page.goto(site);
await siteCached(page);
const figures = { kb_of_a_first_visit_and_the_cache: link.down.delivered / 1000 };

async function startAlone(mode) {
  await page.goto(site);
  await page.locator(`[data-choose="${GAME}"]`).tap();
  await page.locator(`[data-mode="${mode}"]`).last().tap();
}

link.roundTripMs = ROUND_TRIP_MS;
let room;
const WAYS = {
  computer: () => startAlone("computer"),
  local: () => startAlone("local"),
  async link() {
    room = await table(server, { game: GAME });
    await page.goto(`${site}/r/${room.id}#seat=${room.token}`);
  },
};
for (const [kind, open] of Object.entries(WAYS)) {
  for (const [figure, slowness] of [
    ["ms_until_seeds_move", 1],
    ["ms_until_seeds_move_on_a_slow_phone", 4],
  ]) {
    await open();
    const pit = page.locator(PLAYABLE).first();
    await pit.waitFor();
    // A person looks at the board before they tap.
    await page.waitForTimeout(1500);
    figures[figure] = { ...figures[figure], [kind]: await tapSlowly(pit, slowness, watch) };
  }
}

await WAYS.link();
await page.locator(PLAYABLE).first().waitFor();
link.roundTripMs = LONG_ROUND_TRIP_MS;
figures.round_trips_before_a_returning_visitor_plays = {};
for (const [kind, open] of Object.entries({ ...WAYS, link: () => page.goto(`${site}/r/${room.id}`) })) {
  const began = performance.now();
  await open();
  await page.locator(PLAYABLE).first().tap({ timeout: 0 });
  await page.locator(".flying").first().waitFor({ timeout: 0 });
  figures.round_trips_before_a_returning_visitor_plays[kind] = Math.floor(
    (performance.now() - began) / LONG_ROUND_TRIP_MS,
  );
}
assert.ok(link.requests > 0);
await browser.close();
process.stdout.write(`${JSON.stringify(figures, null, 2)}\n`, () => process.exit());
