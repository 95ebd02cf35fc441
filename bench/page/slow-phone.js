// One move on a phone whose CPU is slowed four times. Prints how soon the tap showed and how the frames came, as JSON:
//   node bench/page/slow-phone.js '{"game": "congkak", "pit": 0}' http://127.0.0.1:8080

import assert from "node:assert/strict";
import { chromium } from "@playwright/test";
import config from "../../playwright.config.js";
import { PHONE, tapSlowly } from "./finger.js";

/** Runs in the page. Times a tap from the finger's lifting until the first frame of its sowing is on the screen. */
function watch() {
  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
  const isSowing = () => document.querySelector('.table[aria-busy="true"]');
  const lifted = new Promise((resolve) => addEventListener("pointerup", resolve, { capture: true }));
  // The browser reports only what takes longer than this.
  const shown = { pointerdown: 16, pointerup: 16 };
  new PerformanceObserver((list) => {
    for (const { name, duration } of list.getEntries()) Object.assign(shown, { [name]: duration });
  }).observe({ type: "event", durationThreshold: 16 });
  const seedsIn = (pit) => pit.querySelectorAll(".seed").length;
  const before = new Map(Array.from(document.querySelectorAll(".pit"), (pit) => [pit, seedsIn(pit)]));
  const follow = async () => {
    await frame();
    if ([...before].every(([pit, seeds]) => seedsIn(pit) === seeds)) throw new Error("No seed has moved");
    while (!isSowing()) await frame();
    const times = [];
    while (isSowing()) times.push(await frame());
    return {
      ms_until_a_press_shows: shown.pointerdown,
      ms_until_a_tap_shows: shown.pointerup,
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
const page = await browser.newPage({ ...PHONE, serviceWorkers: "block" });
await page.goto(new URL(`r/${id}#seat=${token}`, server).href, { waitUntil: "networkidle" });
await page.locator('.table[aria-busy="false"]').waitFor();
// A person looks at the board before they tap.
await page.waitForFunction(() => performance.now() > 1500);
console.log(JSON.stringify(await tapSlowly(page.locator(`.pit[data-side="south"][data-pit="${pit}"]`), 4, watch)));
await browser.close();
