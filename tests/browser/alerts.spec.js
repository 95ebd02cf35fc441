// The page's side of alerts, with the real service worker. Only the browser's own push service is stood in for.

import { findChromium } from "../support/chromium.js";
import { table } from "../support/players.js";
import { startService } from "../support/push-service.js";
import { siteCached } from "./device.js";
import { test as base, expect, headline, pit, press, seatCookies, startFromHome } from "./fixtures.js";
import { action } from "./table.js";

// The headless shell has no notifications.
base.use({
  launchOptions: async ({ launchOptions }, use) =>
    use({ ...launchOptions, executablePath: findChromium({ whole: true }) }),
});

const test = base.extend({
  visitor: ({ visitor }, use) => use((options) => visitor({ serviceWorkers: "allow", ...options })),
  service: async ({ server }, use) => {
    const service = await startService();
    await server.configure("--push-origin", service.origin);
    await use(service);
    service.close();
  },
});

/** Gives the page a subscription at the stand-in, and has the reader allow alerts when asked. */
async function equip(page, inbox) {
  await page.exposeFunction("allow", () => page.context().grantPermissions(["notifications"]));
  await page.addInitScript((json) => {
    const subscription = { ...json, toJSON: () => json, unsubscribe: async () => true };
    PushManager.prototype.subscribe = PushManager.prototype.getSubscription = async () => subscription;
    Notification.requestPermission = () => window.allow();
  }, inbox.subscription);
}

const shown = (page) =>
  page.evaluate(async () => {
    const all = await (await navigator.serviceWorker.ready).getNotifications();
    return all.map(({ body, data }) => [body, data.url]);
  });

test("a maker is called back, to one notification that opens the room and goes when it is seen", async ({
  server,
  service,
  visitor,
}) => {
  const [page, inbox] = [await visitor({ locale: "es" }), service.inbox()];
  await equip(page, inbox);
  const id = await startFromHome(page, server.url, { game: "kalah" });
  await action(page, "alerts").click();
  await expect(page.locator(".alerts")).toContainText("Recibirás un aviso cuando llegue.");
  await page.goto(`${server.url}/study`);
  await fetch(`${server.url}/api/rooms/${id}/seats`, { method: "POST" });

  const { text } = await inbox.request();
  const devtools = await page.context().newCDPSession(page);
  const registered = new Promise((resolve) => devtools.on("ServiceWorker.workerRegistrationUpdated", resolve));
  await devtools.send("ServiceWorker.enable");
  const [{ registrationId }] = (await registered).registrations;
  const [worker] = page.context().serviceWorkers();
  await worker.evaluate(() => {
    const show = self.registration.showNotification.bind(self.registration);
    self.shownCount = 0;
    self.registration.showNotification = (...what) => show(...what).then(() => self.shownCount++);
  });
  // Chromium forgets a notification if the list is read while it is still on its way to the screen.
  const deliver = async (data) => {
    const count = () => worker.evaluate(() => self.shownCount);
    const before = await count();
    await devtools.send("ServiceWorker.deliverPushMessage", { origin: server.url, registrationId, data });
    await expect.poll(count).toBe(before + 1);
  };
  const url = `${server.url}/r/${id}`;
  await deliver(text);
  await expect.poll(() => shown(page)).toEqual([["Tu rival se ha sentado a jugar.", url]]);
  // As Safari does, it now ignores the tag.
  await worker.evaluate(() => {
    const show = self.registration.showNotification.bind(self.registration);
    self.registration.showNotification = (title, { tag, renotify, ...options }) => show(title, options);
  });
  await deliver(text.replace("Tu rival", "Otro"));
  await expect.poll(() => shown(page)).toEqual([["Otro se ha sentado a jugar.", url]]);
  await deliver(text.replace("Tu rival", "Alguien"));
  await expect.poll(() => shown(page)).toEqual([["Alguien se ha sentado a jugar.", url]]);

  // No test can tap the system's notification, and only a real tap may open a window.
  const opened = await page
    .context()
    .serviceWorkers()[0]
    .evaluate(async () => {
      const [notification] = await self.registration.getNotifications();
      return new Promise((resolve) => {
        self.clients.openWindow = resolve;
        self.dispatchEvent(
          Object.assign(new Event("notificationclick"), {
            notification: { data: notification.data, close() {} },
            waitUntil() {},
          }),
        );
      });
    });
  await page.goto(opened);
  await expect(pit(page, "south", 0)).toBeVisible();
  await expect.poll(() => shown(page)).toEqual([]);
});

test("when the browser replaces its subscription, alerts go to the new one with no page open", async ({
  server,
  service,
  visitor,
}) => {
  const [page, inbox, room] = [await visitor({ locale: "es" }), service.inbox(), await table(server)];
  await equip(page, service.inbox());
  await page.context().grantPermissions(["notifications"]);
  await Promise.all([page.waitForResponse(/alerts$/), page.goto(`${room.url}#seat=${room.token}`)]);
  await seatCookies(page).toBe(1);
  await page.goto("about:blank");
  await page
    .context()
    .serviceWorkers()[0]
    .evaluate((subscription) => {
      PushManager.prototype.getSubscription = async () => null;
      PushManager.prototype.subscribe = async () => subscription;
      return new Promise((waitUntil) =>
        self.dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil })),
      );
    }, inbox.subscription);
  await room.north.say({ type: "resign" });
  expect((await inbox.request()).alert).toMatchObject({ kind: "finished", language: "es" });
});

for (const isOwnKey of [true, false]) {
  test(`a subscription for ${isOwnKey ? "this key outlasts a fault" : "another key is replaced"}`, async ({
    server,
    service,
    visitor,
  }) => {
    const [page, room] = [await visitor(), await table(server)];
    const [old, fresh] = [service.inbox().subscription, service.inbox().subscription];
    const { push_key } = await (await fetch(`${server.url}/api/server`)).json();
    const key = isOwnKey ? [...Buffer.from(push_key, "base64url")] : [4, 1, 2];
    await page.addInitScript(
      ({ old, fresh, key }) => {
        const options = { applicationServerKey: new Uint8Array(key).buffer };
        let present = { ...old, options, toJSON: () => old, unsubscribe: async () => (present = null) };
        PushManager.prototype.getSubscription = async () => present;
        PushManager.prototype.subscribe = async () =>
          present ? Promise.reject(new Error("push service error")) : fresh;
      },
      { old, fresh, key },
    );
    await page.context().grantPermissions(["notifications"]);
    const [asked] = await Promise.all([page.waitForRequest(/alerts$/), page.goto(`${room.url}#seat=${room.token}`)]);
    expect(asked.postDataJSON().subscription).toEqual(isOwnKey ? old : fresh);
  });
}

test("alerts are offered after a move, cover later games, and stop with one switch", async ({
  server,
  service,
  visitor,
}) => {
  const page = await visitor();
  await equip(page, service.inbox());
  const [first, second] = [await table(server), await table(server)];
  const asked = (method, { id }) =>
    page.waitForResponse(
      (answer) => answer.ok() && answer.request().method() === method && answer.url().endsWith(`${id}/alerts`),
    );
  await page.goto(`${first.url}#seat=${first.token}`);
  await expect(headline(page)).toHaveText("Your turn");
  await expect(page.locator(".prompt")).toBeEmpty();
  await pit(page, "south", 0).click();
  await Promise.all([asked("POST", first), press(page, "Alert me")]);
  await expect(page.locator(".prompt")).toBeEmpty();
  await Promise.all([asked("POST", second), page.goto(`${second.url}#seat=${second.token}`)]);

  await action(page, "settings").click();
  const off = page.getByRole("group", { name: "Turn alerts" }).getByLabel("Off");
  await Promise.all([asked("DELETE", first), asked("DELETE", second), off.check()]);
});

test("a hidden page does not say seen until it is shown", async ({ server, visitor }) => {
  const [page, seen] = [await visitor(), []];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => payload.includes("seen") && seen.push(JSON.parse(payload).version)),
  );
  const { url, south, north } = await table(server);
  const setHidden = (value) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await page.goto(`${url}#seat=${north.token}`);
  await expect.poll(() => seen).toEqual([2]);
  await setHidden(true);
  await south.move();
  await expect(headline(page)).toHaveText("Your turn");
  expect(seen).toEqual([2]);
  await setHidden(false);
  await expect.poll(() => seen).toEqual([2, 3]);

  // Nobody is alerted to their own move, so that needs no word.
  await pit(page, "north", 0).click();
  await expect(headline(page)).not.toHaveText("Your turn");
  await south.say({ type: "offer", kind: "draw" });
  await expect.poll(() => seen).toEqual([2, 3, 5]);
});

test("on plain http the page says why there are no alerts, and offers a sentence to send", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  const { id, token } = await table(server);
  const url = `http://siembra.test:${server.port}/r/${id}`;
  await page.goto(`${url}#seat=${token}`);
  await pit(page, "south", 0).click();
  await expect(page.locator(".prompt p")).toHaveText(
    "Turn alerts need an https address. You can tell them that it is their turn.",
  );
  await page.locator(".prompt").getByRole("button", { name: "Tell them" }).click();
  await expect(page.locator('[data-link="game"]')).toHaveValue(`It is your turn in our game of Kalah. ${url}`);
});

test("an iPhone is told how to install, and its app can bring the games", async ({ server, visitor }) => {
  const [safari, app] = [await visitor(), await visitor()];
  await safari.addInitScript(() => {
    navigator.standalone = false;
    delete window.PushManager;
  });
  await app.addInitScript(() => {
    navigator.standalone = true;
  });
  const id = await startFromHome(safari, server.url, { game: "kalah" });
  await action(safari, "alerts").click();
  await action(safari, "carry").click();
  await app.goto(server.url);
  await press(app, "Another device");
  await app.getByLabel("Paste a link").fill(await safari.locator('[data-link="carry"]').inputValue());
  await press(app, "Open");
  await expect(app.locator('[data-link="invite"]')).toHaveValue(`${server.url}/r/${id}`);
});

test("a page that the cache does not hold says that there is no network, and comes back by itself", async ({
  server,
  visitor,
}) => {
  const page = await visitor({ locale: "es" });
  await page.goto(server.url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await server.kill();
  await page.reload();
  await expect(page.getByText("No hay conexión")).toBeVisible();
  await server.start();
  await expect(page.locator("[data-choose]").first()).toBeVisible();
  await siteCached(page);
});

test("the lobby promises an alert only while the server has agreed to send one", async ({
  server,
  service,
  visitor,
}) => {
  const page = await visitor();
  await equip(page, service.inbox());
  await page.route("**/alerts", (route) => route.abort());
  await startFromHome(page, server.url, { game: "kalah" });
  await Promise.all([page.waitForEvent("requestfailed"), action(page, "alerts").click()]);
  await expect(page.locator(".alerts")).toHaveText("You may leave. The game will wait 7 days.");
  await page.unrouteAll();
  await expect(page.locator(".alerts")).toContainText("You will get an alert when they join.");
  await action(page, "settings").click();
  await page.getByRole("group", { name: "Turn alerts" }).getByLabel("Off").check();
  await expect(action(page, "alerts")).toHaveText("Alert me when they join");
  await expect(page.locator(".alerts p")).toHaveText("You may leave. The game will wait 7 days.");
});

test("the lobby says when the browser has refused alerts", async ({ server, visitor }) => {
  const page = await visitor();
  await page.addInitScript(() => {
    let permission = "default";
    Object.defineProperty(Notification, "permission", { get: () => permission });
    Notification.requestPermission = async () => {
      permission = "denied";
    };
  });
  await startFromHome(page, server.url, { game: "kalah" });
  await action(page, "alerts").click();
  await expect(page.locator(".alerts")).toContainText("Turn alerts are blocked in this browser. You may leave.");
});

test("after a first move, the offer of alerts comes before a tip", async ({ server, visitor }) => {
  const [room, page] = [await table(server, { game: "pallankuzhi" }), await visitor()];
  await page.goto(`${room.url}#seat=${room.token}`);
  await expect(page.locator(".tip")).toContainText("gold ring");
  await pit(page, "south", 0).click();
  await press(page, "Not now");
  await expect(page.locator(".tip")).toContainText("is captured");
});
