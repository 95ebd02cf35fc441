import { once } from "node:events";
import { createServer } from "node:http";
import {
  test as base,
  expect,
  expectBoards,
  headline,
  play,
  sitButton,
  startFromHome,
  watchLinkOf,
} from "./fixtures.js";
import { Caddy, Nginx } from "./proxies.js";

const SELF_SIGNED = { ignoreHTTPSErrors: true };

const test = base.extend({
  behind: async ({ server }, use) => {
    let proxy;
    await use(async (Program, file, edit) => {
      proxy = new Program();
      await proxy.start(file, server, edit);
      return proxy;
    });
    await proxy?.remove();
  },
});

/** An init script that notes how each socket closes, and every alarm that the page raises. */
function keepDiary() {
  window.closes = [];
  window.alarms = new Set();
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("close", ({ code }) => window.closes.push(code));
    }
  };
  new MutationObserver(() => {
    for (const alarm of document.querySelectorAll(".gone, .notice:not(:empty)")) window.alarms.add(alarm.textContent);
  }).observe(document, { childList: true, subtree: true });
}

/** The headers that reach the server's port when a visitor sends forwarded headers of their own. */
async function headersPassedOn(page, server, site) {
  const echo = createServer(({ headers }, response) => {
    response.writeHead(404, { connection: "close" }).end(JSON.stringify(headers));
  });
  await once(echo.listen(server.port, "127.0.0.1"), "listening");
  try {
    const headers = { "x-forwarded-for": "203.0.113.9", "x-forwarded-proto": "gopher" };
    return await page.evaluate(async ([url, headers]) => (await fetch(url, { headers })).json(), [site, headers]);
  } finally {
    echo.close().closeAllConnections();
  }
}

for (const [Program, file, path, reloadCode] of [
  [Nginx, "nginx.conf", "", 1006],
  [Nginx, "nginx-subpath.conf", "/mancala", 1006],
  [Caddy, "Caddyfile", "", 1001],
  [Caddy, "Caddyfile-subpath", "/mancala", 1001],
]) {
  test(`a game behind deploy/${file} outlasts a reload and a restart`, async ({ server, visitor, behind }) => {
    const proxy = await behind(Program, file);
    const site = `${proxy.origin}${path}/`;
    const [south, north] = [await visitor(SELF_SIGNED), await visitor(SELF_SIGNED)];
    await south.addInitScript(keepDiary);
    const id = await startFromHome(south, proxy.origin + path, { game: "kalah" });
    const link = `${site}r/${id}`;
    const move = async () => {
      const { board, legal } = await server.state(id);
      await expectBoards([south, north], await play({ south, north }[board.turn], server, id, legal[0]));
    };

    await test.step("links and previews", async () => {
      const { watch_id } = await server.state(id);
      await expect(south.locator('[data-link="invite"]')).toHaveValue(link);
      expect(await watchLinkOf(south)).toBe(`${site}r/${watch_id}`);
      await north.goto(link);
      const picture = await north.locator('meta[property="og:image"]').getAttribute("content");
      expect(picture.slice(0, site.length)).toBe(site);
      const width = (url) => fetch(url).then(async (answer) => (await createImageBitmap(await answer.blob())).width);
      expect(await north.evaluate(width, picture)).toBeGreaterThan(600);
      await sitButton(north).click();
      await expect(headline(south)).toContainText("turn");
      await move();
    });

    await test.step("the proxy reloads", async () => {
      proxy.reload();
      // A message that crosses the proxy's close resets the connection, and the browser then says 1006.
      await expect
        .poll(async () => [reloadCode, 1006].includes(await south.evaluate(() => window.closes[0])))
        .toBe(true);
      await move();
    });

    await test.step("the server restarts", async () => {
      const refused = south.waitForResponse((response) => response.status() === 502);
      await server.kill("SIGTERM");
      await refused;
      expect(await headersPassedOn(south, server, site)).toMatchObject({
        host: new URL(site).host,
        "x-forwarded-for": "127.0.0.1",
        "x-forwarded-proto": proxy.scheme,
      });
      await server.start();
      await move();
    });

    const alarms = await south.evaluate(() => [...window.alarms]);
    expect(alarms.filter((alarm) => !alarm.includes("restarting"))).toEqual(["No connection. Reconnecting…"]);
  });
}

test("a proxy that drops upgrades is named, and the page gets in once it is mended", async ({
  server,
  visitor,
  behind,
}) => {
  const upgrade = "proxy_set_header Upgrade";
  const proxy = await behind(Nginx, "nginx.conf", (recipe) => recipe.replace(upgrade, `#${upgrade}`));
  const { id } = await server.createRoom({ game: "kalah" });
  const page = await visitor(SELF_SIGNED);
  await page.goto(`${proxy.origin}/r/${id}`);
  await expect(page.getByText("A proxy is probably not passing WebSocket upgrades")).toBeVisible();
  proxy.write("nginx.conf", proxy.read("nginx.conf").replace(`#${upgrade}`, upgrade));
  proxy.reload();
  await expect(sitButton(page)).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});
