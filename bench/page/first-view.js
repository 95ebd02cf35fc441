// One first visit to a waiting room, from a phone on a slow network. Prints what it took, as JSON:
//   node bench/page/first-view.js http://127.0.0.1:8080

import assert from "node:assert/strict";
import { chromium } from "@playwright/test";
import config from "../../playwright.config.js";
import { ROUND_TRIP_MS, slowLink } from "./link.js";

const PLAY = '[data-action="sit"]';

/** Runs in the page. Returns the time since the link was opened, once a tap on the button would reach it. */
function pressableAt(selector) {
  const button = document.querySelector(selector);
  if (!button || button.disabled || button.ariaDisabled === "true") return false;
  const { x, y, width, height } = button.getBoundingClientRect();
  return button.contains(document.elementFromPoint(x + width / 2, y + height / 2)) && performance.now();
}

/** Runs in the page. When each file was asked for and had arrived, in milliseconds. */
function waterfall() {
  const files = performance.getEntries().filter((entry) => entry.responseEnd);
  return files.map(({ startTime, responseEnd, name }) => `${startTime.toFixed()} to ${responseEnd.toFixed()} ${name}`);
}

const server = new URL(process.argv[2]);
const made = await fetch(new URL("api/rooms", server), {
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ game: "pallankuzhi" }),
});
assert.equal(made.status, 201);
const { id } = await made.json();

const link = await slowLink(server);
const browser = await chromium.launch(config.use.launchOptions);
const page = await browser.newPage({
  locale: "ta",
  viewport: { width: 360, height: 640 },
  isMobile: true,
  hasTouch: true,
});
// By a name, since browsers grant loopback what plain HTTP lacks, such as Brotli.
await page.goto(`http://siembra.test:${link.port}/r/${id}`, { waitUntil: "commit" });
const elapsed = await (await page.waitForFunction(pressableAt, PLAY)).jsonValue();
const figures = {
  first_view_round_trips: elapsed / ROUND_TRIP_MS,
  first_view_requests: link.requests,
  first_view_kb: (link.down.delivered + link.up.delivered) / 1000,
  waterfall: await page.evaluate(waterfall),
};

assert.equal(await page.getAttribute("html", "lang"), "ta");
await page.tap(PLAY);
await page.locator(PLAY).waitFor({ state: "hidden" });
assert.equal((await (await fetch(new URL(`api/rooms/${id}`, server))).json()).status, "playing");
await browser.close();
process.stdout.write(`${JSON.stringify(figures, null, 2)}\n`, () => process.exit());
