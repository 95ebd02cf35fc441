// One move on a phone whose CPU is slowed four times. Prints how soon the tap showed and how the frames came, as JSON:
//   node tests/bench/page/slow-phone.js '{"game": "congkak", "pit": 0}' http://127.0.0.1:8080

import assert from "node:assert/strict";
import { chromium } from "@playwright/test";
import config from "../../../playwright.config.js";

/** Runs in the page. Times a tap from the finger's lifting until the frame that marks its pit has been drawn. */
function watch() {
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const isSowing = () => document.querySelector('.table[aria-busy="true"]');
  const lifted = new Promise((resolve) => addEventListener("pointerup", resolve, { capture: true }));
  const follow = async ({ timeStamp }) => {
    do await frame();
    while (!document.querySelector(".pit[data-sending]") && !isSowing());
    await new Promise((resolve) => setTimeout(resolve));
    const shown = performance.now() - timeStamp;
    while (!isSowing()) await frame();
    const times = [];
    while (isSowing()) times.push(await frame());
    return {
      ms_until_a_tap_shows: shown,
      ms_per_frame_of_a_relay: (times.at(-1) - times[0]) / (times.length - 1),
      ms_of_the_longest_frame: Math.max(...times.slice(1).map((time, index) => time - times[index])),
    };
  };
  window.figures = lifted.then(follow);
}

const [{ pit, ...room }, server] = [JSON.parse(process.argv[2]), process.argv[3]];
const made = await fetch(new URL("api/rooms", server), {
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ ...room, mode: "local", first: room.position ? undefined : "south" }),
});
assert.equal(made.status, 201);
const { id, token } = await made.json();

const browser = await chromium.launch(config.use.launchOptions);
const page = await browser.newPage({ viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true });
await page.goto(new URL(`r/${id}#seat=${token}`, server).href, { waitUntil: "networkidle" });
await page.locator('.table[aria-busy="false"]').waitFor();
await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
await page.evaluate(watch);
await page.tap(`.pit[data-side="south"][data-pit="${pit}"]`);
console.log(JSON.stringify(await page.evaluate(() => window.figures)));
await browser.close();
