// What can happen to any reader, on any page.

import { expect } from "../browser/fixtures.js";
import { pressIfThere } from "./view.js";

/** The same seed gives the same throws. */
export function diceFor(seed) {
  let state = seed;
  const below = (count) => {
    state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x9e3779b9) >>> 0;
    return Math.floor(((Math.imul(state ^ (state >>> 12), 0x297a2d39) >>> 0) / 2 ** 32) * count);
  };
  return { below, pick: (items) => items[below(items.length)] };
}

/** Runs in the page. It names each control in the topmost layer, by the selector of the first rule that fits it. */
function controlsOf(never) {
  const layer = document.querySelector("dialog[open]") ?? document.body;
  const selectorOf = (control) => {
    const name = ["data-action", "data-move", "data-ask", "lang"].find((one) => control.hasAttribute(one));
    const tile = control.closest("[data-tile]");
    const within = tile ? `[data-tile="${tile.dataset.tile}"] ` : layer === document.body ? "" : "dialog[open] ";
    if (name) return `${within}${control.localName}[${name}="${control.getAttribute(name)}"]`;
    const group = control.closest(".prompt, .phrases");
    return group && `.${group.className} button:nth-child(${[...control.parentElement.children].indexOf(control) + 1})`;
  };
  const controls = [...layer.querySelectorAll('button:not(:disabled, [aria-disabled="true"]), summary')];
  return controls.filter((one) => one.checkVisibility() && !one.matches(never)).flatMap((one) => selectorOf(one) ?? []);
}

/** Those that leave the site, need the system's own dialogs, end the walk early, or play by themselves. */
const NEVER = ["delete", "free", "alerts", "missed", "close-call", "finish", "leave", "relink", "remove"]
  .map((action) => `[data-action="${action}"]`)
  .concat('[data-action^="copy"]', '[data-prompt="alerts"] .primary')
  .join();

/** The lobby has a button of its own for the same menu. */
const MENU = '[data-action$="menu"]';

export async function press(reader, selector) {
  const sheets = () => reader.page.locator("dialog[open]").count();
  if (!(await sheets())) reader.trail = [];
  if (await pressIfThere(reader.page, selector).catch(() => false))
    reader.trail.push(selector.includes("menu") ? MENU : selector);
  return selector;
}

const leave = async ({ page }, go) => {
  // The page may be stepping back from a sheet, or going to a game, which cancels a navigation.
  await expect(() => go(page)).toPass({ intervals: [50], timeout: 60_000 });
};

/** Each is a weight and a step. A step gives its own description. */
export const ANYWHERE = [
  [
    14,
    async (reader, { dice }) => {
      const selector = dice.pick(await reader.page.evaluate(controlsOf, NEVER));
      return selector ? `presses ${await press(reader, selector)}` : "waits";
    },
  ],
  [
    3,
    async (reader) => {
      const { page } = reader;
      const canGoBack = await page.evaluate(() => history.state?.extra || navigation.currentEntry.index > 0);
      if (canGoBack) await page.evaluate(() => history.back());
      reader.trail.pop();
      return "goes back";
    },
  ],
  [2, (reader) => leave(reader, (page) => page.reload()).then(() => "reloads")],
  [
    2,
    async ({ page }, { dice }) => {
      const times = 1 + dice.below(3);
      await page.route("**/api/**", (route) => route.abort(), { times });
      return `will lose ${times} requests`;
    },
  ],
  [
    1,
    async (reader, { server }) => {
      const url = reader.page.url();
      await reader.page.unrouteAll();
      // A browser erases a site's storage a week after it was last open, by when the cookies are up to date.
      await leave(reader, (page) => page.goto(server.url, { waitUntil: "networkidle" }));
      await leave(reader, (page) => page.goto(`${server.url}/about`, { waitUntil: "networkidle" }));
      await reader.page.evaluate(() => localStorage.clear());
      await leave(reader, (page) => page.goto(url.includes("/r/") ? reader.home : url));
      return "has their storage erased";
    },
  ],
  [
    1,
    async ({ page }) => {
      const left = await page.evaluate(() => new Date().setHours(24, 0, 1, 0) - Date.now());
      await page.clock.fastForward(left);
      return "passes midnight";
    },
  ],
  [1, (reader, { server }) => leave(reader, (page) => page.goto(server.url)).then(() => "goes to the home page")],
  [
    3,
    (reader) =>
      reader.page.url() === reader.home
        ? "stays"
        : leave(reader, (page) => page.goto(reader.home)).then(() => "returns"),
  ],
  [
    0.5,
    async (_, { server }) => {
      await server.kill();
      await server.start();
      return "sees the server restart";
    },
  ],
];

/** Whoever has a pit to sow, sows one. */
export async function sow(_, { dice, readers }) {
  for (const reader of readers) {
    const pits = await reader.page
      .locator('button[data-pit][aria-disabled="false"]')
      .evaluateAll((all) => all.map((one) => one.dataset.pit));
    if (pits.length === 0 || (await reader.page.locator("dialog[open]").count())) continue;
    const pit = dice.pick(pits);
    await pressIfThere(reader.page, `[data-pit="${pit}"][aria-disabled="false"]`);
    return `sees ${reader.name} sow pit ${pit}`;
  }
  return "waits for a move";
}
