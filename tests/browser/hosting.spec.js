// What an operator's settings look like to players.

import { audit, expect, headline, keptValue, openRoom, pit, sitButton, startFromHome, test } from "./fixtures.js";

const PASSWORD = "tamarind seeds ñ";
const field = (page) => page.getByLabel("Password", { exact: true });
const remembered = (page) => keptValue(page, "setting.password");

async function answer(page, password) {
  await field(page).fill(password);
  await field(page).press("Enter");
}

test("the password is remembered once it has worked, and a guest needs none", async ({ server, visitor }) => {
  await server.configure("--create-password", PASSWORD);
  const [maker, guest] = [await visitor(), await visitor()];
  await maker.goto(server.url);
  await maker.locator('[data-choose="kalah"]').click();
  await maker.locator('[data-mode="online"]').click();
  await expect(field(maker)).toBeFocused();
  await answer(maker, "wrong");
  await expect(maker.getByText("That is not this server's password.")).toBeVisible();
  await audit(maker, "password");
  expect(await remembered(maker)).toBeNull();
  await answer(maker, PASSWORD);
  await guest.goto(await maker.locator('[data-link="invite"]').inputValue());
  await sitButton(guest).click();
  await expect(headline(guest)).toContainText("turn");
  await startFromHome(maker, server.url, { game: "kalah" });
  expect(await remembered(maker)).toBe(PASSWORD);
});

for (const [path, start, opener] of [
  ["rules/kalah", '[data-action="try"]'],
  ["study", '[data-mode="local"]', '[data-action="play-from-here"]'],
]) {
  test(`/${path} asks again for an outdated password, and takes no for an answer`, async ({ server, visitor }) => {
    await server.configure("--create-password", PASSWORD);
    const localStorage = [{ name: "siembra.password", value: "last year's" }];
    const page = await visitor({
      engine: false,
      storageState: { cookies: [], origins: [{ origin: server.url, localStorage }] },
    });
    await page.goto(`${server.url}/${path}`);
    if (opener) await page.locator(opener).click();
    await page.locator(start).click();
    await field(page).press("Escape");
    expect(await remembered(page)).toBeNull();
    await page.locator(start).click();
    await answer(page, PASSWORD);
    await expect(page).toHaveURL(/\/r\/\w+/);
    await expect(pit(page, "south", 0)).toBeVisible();
  });
}

test("players see how long their room is kept", async ({ server, visitor }) => {
  await server.configure("--keep-days", "30");
  const page = await visitor();
  const id = await openRoom(page, server, { mode: "online" });
  await expect(page.getByText("The game will wait 7 days.")).toBeVisible();
  await page.locator('[data-action="lobby-menu"]').click();
  await expect(page.getByText("deleted after 7 days without play")).toBeVisible();
  const headers = { "content-type": "application/json" };
  await fetch(`${server.url}/api/rooms/${id}/seats`, { method: "POST", headers, body: "{}" });
  await expect(page.getByText("deleted after 30 days without play")).toBeVisible();
});

test("Your games warns of a deletion only when the server says that it is near", async ({ server, visitor }) => {
  const page = await visitor();
  await openRoom(page, server, { mode: "online" });
  await page.clock.setFixedTime(Date.now() + 200 * 86_400_000);
  const asked = page.waitForResponse(/\/expiry$/);
  await page.goto(server.url);
  await asked;
  await expect(page.locator(".yours li small")).toContainText("ago");
  await expect(page.locator(".yours li")).not.toContainText("deleted");

  await server.configure("--keep-days", "3");
  await page.reload();
  await expect(page.locator(".yours li")).toContainText("deleted within 3 days without play");
});

test("a full server says so, and lets the visitor in when someone leaves", async ({ server, visitor }) => {
  await server.configure("--max-sockets", "1");
  const [first, second] = [await visitor(), await visitor()];
  const id = await openRoom(first, server, { mode: "online" });
  await second.goto(`${server.url}/r/${id}`);
  await expect(second.getByText("The server is full.")).toBeVisible();
  await first.close();
  await expect(sitButton(second)).toBeVisible();
  await expect(second.getByRole("alert")).toBeHidden();
});

test("the About page gives the version, how long rooms are kept, and the operator's contact as text", async ({
  server,
  visitor,
}) => {
  await server.configure("--keep-days", "30", "--contact", "<b>Ana</b> at the desk");
  const page = await visitor();
  await page.goto(server.url);
  await page.getByRole("link", { name: "About this server" }).click();
  await expect(page.locator("main")).toContainText(
    /Siembra \d+\.\d+\.\d+,.*deleted 30 days after.*<b>Ana<\/b> at the desk/,
  );
  await server.configure("--contact", "ana@example.org");
  await page.reload();
  await expect(page.locator(".contact a")).toHaveAttribute("href", "mailto:ana@example.org");
});
