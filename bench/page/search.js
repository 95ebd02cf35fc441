// Times some of the engine's calls in a browser, and weighs its download. Prints the replies and the sizes, as JSON:
//   node bench/page/search.js '[["search", {"game": "kalah", "nodes": 1000000}]]' http://127.0.0.1:8080

import { chromium } from "@playwright/test";
import config from "../../playwright.config.js";
import { callEngine } from "../../tests/support/engine.js";

const [calls, server] = [JSON.parse(process.argv[2]), new URL(process.argv[3])];
const browser = await chromium.launch(config.use.launchOptions);
const page = await browser.newPage({ serviceWorkers: "block" });

async function kbFrom(site) {
  const [answer] = await Promise.all([page.waitForResponse("**/engine.wasm"), page.goto(site)]);
  return (await answer.request().sizes()).responseBodySize / 1000;
}

// Browsers take Brotli only from a secure site, and count loopback as one.
const kb = { gzip: await kbFrom(`http://siembra.test:${server.port}`), brotli: await kbFrom(server.href) };
await page.goto(new URL("about", server).href);
console.log(JSON.stringify({ kb, replies: await page.evaluate(callEngine, calls) }));
await browser.close();
