import { textsOf } from "../support/repository.js";
import { blockStorage, expect, headline, openRoom, startFromHome, switchTo, test } from "./fixtures.js";

const html = (page) => page.locator("html");

for (const [locale, language] of [
  ["ta-IN", "ta"],
  ["es-MX", "es"],
  ["fi-FI", "en"],
]) {
  test(`a browser set to ${locale} gets ${language}`, async ({ server, visitor }) => {
    const page = await visitor({ locale });
    await page.goto(server.url);
    await expect(page.locator("h1")).toHaveText(textsOf(language)["home.heading"]);
    await expect(html(page)).toHaveAttribute("lang", language);
  });
}

for (const [storage, prepare] of [
  ["working", () => {}],
  ["blocked", blockStorage],
]) {
  test(`one tap switches language, and keeps the seat, with ${storage} storage`, async ({ server, visitor }) => {
    const page = await visitor();
    await page.addInitScript(prepare);
    await page.goto(server.url);
    const tamil = page.getByRole("button", { name: "தமிழ்" });
    await expect(tamil).toBeInViewport({ ratio: 1 });
    await tamil.click();
    await expect(html(page)).toHaveAttribute("lang", "ta");
    await page.locator('[data-choose="kalah"]').click();
    await page.locator('[data-mode="online"]').click();
    await expect(headline(page)).toHaveText(textsOf("ta")["status.waiting"]);
    await expect(page.locator(".masthead .languages")).toHaveCount(0);
    await switchTo(page, "es");
    await expect(headline(page)).toHaveText(textsOf("es")["status.waiting"]);
    await expect(page.locator('[data-link="invite"]')).toBeVisible();
  });

  test(`the theme follows the device until one is chosen, with ${storage} storage`, async ({ server, visitor }) => {
    const page = await visitor({ colorScheme: "dark" });
    await page.addInitScript(prepare);
    await page.goto(server.url);
    await expect(html(page)).toHaveAttribute("data-theme", "dark");
    await page.emulateMedia({ colorScheme: "light" });
    await expect(html(page)).toHaveAttribute("data-theme", "light");
    await page.getByRole("button", { name: "Settings" }).click();
    await page.getByRole("radio", { name: "Dark" }).check();
    await expect(page.locator("body")).toHaveCSS("background-color", "rgb(27, 22, 17)");
  });
}

test("settings last from one page to the next", async ({ server, visitor }) => {
  const page = await visitor();
  const choices = ["Fast", "Muted", "Dark"].map((name) => page.getByRole("radio", { name }));
  await openRoom(page, server);
  await page.getByRole("button", { name: "Settings" }).click();
  for (const choice of choices) await choice.check();
  await page.goto(server.url);
  await page.getByRole("button", { name: "Settings" }).click();
  for (const choice of choices) await expect(choice).toBeChecked();
});

test("the manifest starts at home, and its icons load", async ({ server, visitor }) => {
  const page = await visitor();
  await startFromHome(page, server.url, { game: "kalah" });
  const address = await page.locator('link[rel="manifest"]').evaluate((link) => link.href);
  const { start_url, icons } = await (await fetch(address)).json();
  expect(new URL(start_url, address).href).toBe(`${server.url}/`);
  const answers = await Promise.all(icons.map(({ src }) => fetch(new URL(src, address))));
  expect(answers.map(({ headers }) => headers.get("content-type"))).toEqual([
    "image/svg+xml",
    "image/png",
    "image/png",
  ]);
});
