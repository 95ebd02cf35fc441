import { audit, expect, pit, test } from "./fixtures.js";

const named = (page, name) => page.getByRole("button", { name, exact: true });
const alert = (page) => page.locator(".problem:not(:empty)");
const fragment = (setup) => `#setup=${encodeURIComponent(JSON.stringify(setup))}`;
const inAddress = (page) => JSON.parse(decodeURIComponent(page.url().split("#setup=")[1] ?? "null"));

async function auditWithWidth(page, screen) {
  await audit(page, screen);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), screen).toBe(0);
}

async function enteredRoom(page, server) {
  await expect(pit(page, "south", 0)).toBeVisible();
  return server.state(page.url().split("/").at(-1));
}

test("a teacher sets up a position, shares it, and a pupil plays from it", async ({ server, visitor }) => {
  const teacher = await visitor();
  await teacher.goto(`${server.url}/study`);
  await teacher.getByRole("radio", { name: "Pallankuzhi" }).check();
  await teacher.locator("summary").click();
  await teacher.locator('select[name="seeds"]').selectOption("5");
  await expect(teacher.locator(".total")).toHaveText("70 seeds in all");
  await expect(teacher.locator("[data-pit], [data-seeds]")).toHaveCount(0);

  await named(teacher, "Clear").click();
  await teacher.locator('[data-mode="local"]').click();
  await expect(alert(teacher)).toContainText("A game cannot start from that position.");
  await expect(alert(teacher).locator('[lang="en"]')).toContainText("row is empty");
  await auditWithWidth(teacher, "editor");

  await named(teacher, "South, pit 2: 0 seeds").click();
  await named(teacher, "South, pit 2: one more").dblclick();
  await named(teacher, "South, pit 2: 2 seeds").focus();
  for (const key of ["ArrowRight", "1", "2", "-", "ArrowRight", "ArrowRight", "ArrowUp", "3"]) {
    await teacher.keyboard.press(key);
  }
  await named(teacher, "North, store: 0 seeds").click();
  await teacher.getByRole("spinbutton", { name: "North, store" }).fill("9");
  await teacher.getByRole("spinbutton", { name: "North: open pits" }).fill("4");
  await named(teacher, "Round: one more").click();
  await teacher.getByRole("radio", { name: "North" }).check();
  const position = {
    pits: { south: [0, 2, 11, 0, 0, 0, 0], north: [0, 0, 3, 0, 0, 0, 0] },
    stores: { south: 0, north: 9 },
    turn: "north",
    open: { south: 7, north: 4 },
    round: 2,
  };
  await expect.poll(() => inAddress(teacher)?.position).toEqual(position);

  const pupil = await visitor();
  await pupil.goto(teacher.url());
  await pupil.locator('[data-mode="local"]').click();
  const room = await enteredRoom(pupil, server);
  expect(room).toMatchObject({ game: "pallankuzhi", mode: "local", options: { seeds: 5 }, board: position });

  await named(teacher, "Reset").click();
  await expect(teacher.locator(".total")).toHaveText("70 seeds in all");
  await teacher.locator('[data-mode="computer"]').click();
  expect(await enteredRoom(teacher, server)).toMatchObject({ mode: "computer", level: "easy", board: { round: 1 } });
});

test("a malformed link is explained, and the editor still works", async ({ server, visitor }) => {
  const page = await visitor();
  const row = [1, 1, 1, 1, 1, 1];
  const position = { pits: { south: row, north: row }, stores: { south: 0, north: 0 }, turn: "south" };
  const kalah = (change) => fragment({ game: "kalah", position: { ...position, ...change } });
  for (const [link, words] of [
    [kalah({}).slice(0, -8), "cannot be read"],
    [fragment({ game: "chess", position }), "this server does not have"],
    ["#setup=null", "cannot be read"],
    [kalah({ pits: { south: row } }), "does not fit"],
    [fragment({ game: "kalah", options: { seeds: "many" }, position }), "has options"],
    [kalah({ stores: { south: 1e9, north: 0 } }), "does not fit"],
  ]) {
    await page.goto(`${server.url}/study${link}`);
    await expect(alert(page)).toContainText(words);
  }
  await named(page, "South, pit 1: one more").click();
  await expect(page.locator(".total")).toHaveText("49 seeds in all");
  await expect(alert(page)).toHaveCount(0);
});

test("a pasted record is mended, replayed, and played on from", async ({ server, visitor }) => {
  const page = await visitor({ colorScheme: "dark" });
  await page.goto(`${server.url}/study`);
  await page.getByRole("link", { name: "Open a record" }).click();
  const tags = '[Variant "Kalah"]\n[South "<img src=x>"]\n\n';
  const field = page.getByLabel("Paste a game's record");
  await field.fill(`${tags}1. C F a 2. F`);
  await named(page, "Open").click();
  await expect(alert(page)).toContainText("Move 2: The rules do not allow this move here. F");
  await expect(field).toHaveValue(`${tags}1. C F a 2. F`);
  await auditWithWidth(page, "wrong record");

  await field.fill(`${tags}1. C F a 2. A`);
  await named(page, "Open").click();
  await expect(page.getByRole("heading", { level: 2 })).toHaveText("<img src=x> – North");
  await expect(page.locator("main img")).toHaveCount(0);
  await page.locator('[data-action="move-list"]').click();
  await page.getByRole("dialog").locator('[data-move="3"]').click();
  await page.locator('.replay[data-move="3"]').waitFor();
  await page.keyboard.press("ArrowLeft");
  await page.locator('.replay[data-move="2"]').waitFor();
  await auditWithWidth(page, "replay");

  await page.getByRole("link", { name: "Play from here" }).click();
  await expect(page.getByRole("radio", { name: "North" })).toBeChecked();
  await page.goBack();
  await expect(page.locator('.replay[data-move="2"]')).toBeVisible();
  await page.goForward();
  await page.locator('[data-mode="local"]').click();
  expect((await enteredRoom(page, server)).board).toEqual({
    pits: { south: [4, 4, 0, 5, 5, 0], north: [5, 5, 5, 5, 4, 4] },
    stores: { south: 2, north: 0 },
    turn: "north",
  });
});

test("a file goes to the server as it is, and its faults are told in Spanish", async ({ server, visitor }) => {
  const page = await visitor({ locale: "es" });
  await page.goto(`${server.url}/study#record`);
  async function choose(buffer) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), named(page, "Elegir un archivo").click()]);
    await chooser.setFiles({ name: "game.txt", mimeType: "text/plain", buffer });
  }
  await choose(Buffer.alloc(300_000, "A "));
  await expect(alert(page)).toHaveText("El registro es demasiado largo.");
  await choose(Buffer.from('[Variant "Kalah"]\n1. C zzz'));
  await expect(alert(page)).toContainText("Jugada 1: Esto no es una jugada. zzz");

  const won = '\ufeff[Variant "Kalah"]\r\n[South "Begoña"]\r\n[FEN "1-0-0-0-0-2-0-0-0-0-10-0-0-0-S"]\r\n1. A 1-0\r\n';
  await choose(Buffer.from(won, "utf16le"));
  await expect(page.getByText("Kalah · Ganó Begoña")).toBeVisible();
  const playOn = page.getByRole("link", { name: "Jugar desde aquí" });
  await expect(playOn).toBeVisible();
  await page.keyboard.press("End");
  await page.locator('.replay[data-move="1"]').waitFor();
  await expect(playOn).toHaveCount(0);
});
