import assert from "node:assert/strict";
import { test } from "node:test";
import { By, until } from "selenium-webdriver";
import { callEngine } from "../support/engine.js";
import { Server } from "../support/server.js";
import { startModule } from "../wasm/module.js";
import { Browsers } from "./browsers.js";

const PATIENCE = 30_000;
const PLAYABLE = 'button[data-pit][aria-disabled="false"]';

for (const kind of ["firefox", "webkit"]) {
  test(`the engine runs in ${kind}, and plays on once the server has gone`, { timeout: 300_000 }, async (t) => {
    const [server, browsers] = [await new Server().startFor(t), new Browsers()];
    t.after(() => browsers.close());
    const { driver } = await browsers[kind]();
    const find = (css) => driver.wait(until.elementLocated(By.css(css)), PATIENCE, css, 50);
    const waitUntil = (script) => driver.wait(() => driver.executeScript(`return ${script}`), PATIENCE, script, 50);

    await driver.get(server.url);
    const { call } = startModule();
    const calls = call("games").games.flatMap(({ name: game }) => [
      ["search", { game, nodes: 50_000 }],
      ["outcomes", { game, moves: [0] }],
    ]);
    const replies = await driver.executeScript(callEngine, calls);
    assert.deepEqual(
      replies.map(({ answer }) => answer),
      calls.map(([name, body]) => call(name, body)),
    );

    await waitUntil('localStorage.getItem("siembra.v2.engine.build") && Boolean(navigator.serviceWorker.controller)');
    await driver.executeScript(() => localStorage.setItem("siembra.v2.setting.speed", '[1,"instant"]'));
    await server.kill();
    await driver.get(server.url);
    await (await find('[data-mode="computer"]')).click();
    await find('.screen[data-connection="live"]');
    await (await find('[data-action="hint"]')).click();
    await find(".pit[data-best]");
    for (let turns = 0; turns < 3; turns++) {
      const before = await (await find(".table")).getAttribute("data-version");
      await driver.executeScript("arguments[0].click()", await find(PLAYABLE));
      await find(`.table:not([data-version="${before}"]) ${PLAYABLE}`);
    }
    const version = await (await find(".table")).getAttribute("data-version");
    assert.ok(version > 4, "the computer has moved too");
    // Not a refresh, for which Firefox's driver passes over the service worker.
    await driver.get(await driver.getCurrentUrl());
    await find(`.screen[data-connection="live"] .table[data-version="${version}"]`);
  });
}
