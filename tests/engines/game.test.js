import assert from "node:assert/strict";
import { test } from "node:test";
import { By, until } from "selenium-webdriver";
import { readBoard } from "../support/board.js";
import { Server } from "../support/server.js";
import { Browsers } from "./browsers.js";
import { watchForErrors } from "./errors.js";

const PATIENCE = 30_000;

const wait = ({ name, driver }, condition, what) => driver.wait(condition, PATIENCE, `${name}: ${what}`, 50);
const find = (browser, css) => wait(browser, until.elementLocated(By.css(css)), css);

async function click(browser, css) {
  const element = await find(browser, css);
  await wait(browser, until.elementIsVisible(element), css);
  await element.click();
}

/** Returns the server's state at `version`, once every browser shows it. */
async function agreedState(server, id, browsers, version) {
  for (const browser of browsers) await find(browser, `.table[data-version="${version}"][aria-busy="false"]`);
  const state = await server.state(id);
  assert.equal(state.version, version);
  const { pits, stores } = state.board;
  for (const { name, driver } of browsers) {
    assert.deepEqual({ [name]: await driver.executeScript(readBoard) }, { [name]: { pits, stores } });
  }
  return state;
}

/** The last error is thrown on purpose: it shows that errors are heard, and that all before it have arrived. */
async function assertNoErrors(browser, errors) {
  await browser.driver.executeScript("window.dispatchEvent(new Event('throw'))");
  await wait(browser, () => errors.length > 0, "the error thrown on purpose");
  assert.deepEqual(errors, ["Error: on purpose"], `${browser.name}: ${errors.join("; ")}`);
}

test("Firefox and WebKit finish a game", { timeout: 300_000 }, async (t) => {
  const [server, browsers] = [await new Server().startFor(t), new Browsers()];
  t.after(() => browsers.close());
  const sites = { south: await watchForErrors(server.port), north: await watchForErrors(server.port) };
  const players = { south: await browsers.firefox(), north: await browsers.webkit() };
  const { south, north } = players;

  await south.driver.get(sites.south.url);
  await click(south, '[data-choose="kalah"]');
  await click(south, '[data-mode="online"]');
  const link = await (await find(south, '[data-link="invite"]')).getProperty("value");
  const id = link.split("/").at(-1);
  const { version } = await server.state(id);
  await north.driver.get(link.replace(sites.south.url, sites.north.url));
  await click(north, '[data-action="sit"]');

  let state = await agreedState(server, id, [south, north], version + 1);
  while (state.status === "playing") {
    const side = state.board.turn;
    await click(players[side], `button[data-side="${side}"][data-pit="${state.legal[0]}"][aria-disabled="false"]`);
    state = await agreedState(server, id, [south, north], state.version + 1);
  }
  t.diagnostic(`${state.ply} moves`);

  const { winner, reason } = state.result;
  assert.equal(reason, "seeds");
  const stores = Object.values(state.board.stores);
  const score = `${Math.max(...stores)} to ${Math.min(...stores)}`;
  for (const [side, browser] of Object.entries(players)) {
    const verdict = winner ? `${winner === side ? "You win" : "Your opponent wins"}, ${score}` : "A draw";
    await wait(browser, until.elementTextContains(await find(browser, ".headline"), verdict), verdict);
    await assertNoErrors(browser, sites[side].errors);
  }
});
