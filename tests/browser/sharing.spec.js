import { choose, expect, headline, openRoom, sitButton, startFromHome, test } from "./fixtures.js";

const invite = (page) => page.locator('[data-link="invite"]');
const plainSite = (server) => `http://siembra.test:${server.port}`;
const addresses = (page, json) => page.route("**/api/server", (route) => route.fulfill({ json }));

/** The text that the open sheet's QR code was made from, once the picture has loaded. */
function qrText(page) {
  return page.locator("dialog[open] img").evaluate(async (image) => {
    await image.decode();
    return new URL(image.src).searchParams.get("text");
  });
}

test("the link can be scanned and copied on plain http", async ({ server, visitor }) => {
  const page = await visitor();
  const id = await startFromHome(page, plainSite(server), { game: "kalah" });
  const link = `${plainSite(server)}/r/${id}`;
  expect(await page.evaluate(() => [navigator.clipboard, navigator.share])).toEqual([undefined, undefined]);
  await expect(page.getByRole("button", { name: "Share" })).toHaveCount(0);
  await page.getByRole("button", { name: "QR code" }).click();
  expect(await qrText(page)).toBe(link);
  await page.keyboard.press("Escape");
  await page.locator('[data-action="copy-invite"]').click();
  await expect(page.getByText("Copied.")).toBeVisible();
  await expect(page.getByText("only on this computer")).toHaveCount(0);

  await page.goto("data:text/html,<input autofocus>");
  await page.locator("input").press("ControlOrMeta+V");
  await expect(page.locator("input")).toHaveValue(link);
});

test("the device's share sheet gets the public address", async ({ server, visitor }) => {
  const page = await visitor();
  await page.addInitScript(() => {
    navigator.share = async (data) => Object.assign(window, { shared: data });
  });
  await addresses(page, { public_url: "https://example.org/mancala/", lan_urls: [] });
  const id = await openRoom(page, server, { mode: "online" });
  const url = `https://example.org/mancala/r/${id}`;
  await expect(invite(page)).toHaveValue(url);
  await page.getByRole("button", { name: "Share" }).click();
  expect(await page.evaluate(() => window.shared)).toEqual({ url });
});

test("a localhost link gets a warning and the LAN address", async ({ server, visitor }) => {
  const page = await visitor();
  const id = await openRoom(page, server, { mode: "online" });
  await expect(page.getByText("only on this computer. Others need an address")).toBeVisible();
  await addresses(page, { public_url: null, lan_urls: ["http://192.0.2.7:8080"] });
  await page.reload();
  await page.getByRole("button", { name: "Use 192.0.2.7:8080" }).click();
  await expect(invite(page)).toHaveValue(`http://192.0.2.7:8080/r/${id}`);
  await page.getByRole("button", { name: "QR code" }).click();
  expect(await qrText(page)).toBe(`http://192.0.2.7:8080/r/${id}`);
});

test("a projector shows the watchers' link and not the players'", async ({ server, visitor }) => {
  const viewport = { width: 1920, height: 1080 };
  const page = await visitor({ viewport });
  const id = await startFromHome(page, plainSite(server), { game: "kalah" });
  const watchLink = `${plainSite(server)}/r/${(await server.state(id)).watch_id}`;
  await choose(page, "watch");
  expect(await qrText(page)).toBe(watchLink);
  expect((await page.locator("dialog[open] img").boundingBox()).height).toBeGreaterThan(800);
  expect(await page.getByRole("dialog").boundingBox()).toEqual({ x: 0, y: 0, ...viewport });
  await expect(page).toHaveURL(watchLink);

  await page.reload();
  await expect(invite(page)).toBeVisible();
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByRole("button", { name: "Full screen" }).click();
  await expect(invite(page)).toBeHidden();
  await page.getByRole("button", { name: "Show the players' link" }).click();
  await expect(invite(page)).toBeVisible();
});

test("names stay text wherever they are shown, and are remembered", async ({ server, visitor }) => {
  const [maker, guest] = [await visitor(), await visitor()];
  const [makerName, guestName] = ["<b>Ana</b> {name} $&", "<img src=x> مريم"];
  const field = (page) => page.getByLabel("Your name");
  const id = await openRoom(maker, server, { mode: "online" });
  await field(maker).fill(makerName);
  await field(maker).press("Enter");
  await guest.goto(`${server.url}/r/${id}`);
  await expect(headline(guest)).toHaveText(`${makerName} invites you to play`);
  await field(guest).fill(guestName);
  await sitButton(guest).click();
  await expect(maker.locator(".plate bdi")).toHaveText([guestName, makerName]);
  await expect(headline(guest)).toHaveText(`${makerName}'s turn`);
  await expect(headline(guest).locator("bdi")).toHaveText(makerName);

  await maker.goto(server.url);
  await expect(maker.locator(".yours .title bdi")).toHaveText(guestName);
  const next = await startFromHome(guest, server.url, { game: "kalah" });
  expect((await server.state(next)).names.south).toBe(guestName);
});
