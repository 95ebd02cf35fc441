import { Player, table } from "../support/players.js";
import { audit, expect, pit, playable, press, shownBoard, stateHere, switchTo, test } from "./fixtures.js";
import { action } from "./table.js";

const alert = (page) => page.locator(".problem:not(:empty)");
const verdict = (page) => page.locator(".verdict");
const standsAt = (page, id) => page.locator(`[data-at="${id}"]`).waitFor();
const fragment = (setup) => `#setup=${encodeURIComponent(JSON.stringify(setup))}`;

/** South's first pit would capture north's row and win by 7. The other loses by 1. */
const BLUNDERED = '[Variant "Kalah"][South "<img src=x>"][Mood "low"][FEN "1-0-0-0-0-2-0-0-0-0-10-0-0-6-S"] 1. F a';

async function auditWithWidth(page, screen) {
  await audit(page, screen);
  expect.soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), screen).toBe(0);
}

async function playFromHere(page, mode) {
  await page.locator(`[data-mode="${mode}"]`).click();
  await page.locator(".screen").waitFor();
  return stateHere(page);
}

test("a pasted record is reviewed once, its mistake is tried again, and the place is kept", async ({
  server,
  visitor,
}) => {
  const page = await visitor({ colorScheme: "dark", viewport: { width: 740, height: 360 } });
  const reviews = [];
  page.on("request", (request) => request.url().endsWith("/review") && reviews.push(request));
  await page.goto(`${server.url}/study`);
  await action(page, "record").click();
  const field = page.getByLabel("Paste a game's record");
  await field.fill('[Variant "Kalah"]\n1. C F a 2. F');
  await action(page, "open").click();
  await expect(alert(page)).toHaveText("Line 2, move 2: The rules do not allow this move here. F");
  await field.fill(BLUNDERED);
  await action(page, "open").click();

  await expect(verdict(page)).toHaveText(/^1\. F\?\? It lost \d+ seeds/);
  await expect(page.locator(".warnings")).toContainText("Mood");
  await page.locator('[data-action="warnings-read"]').click();
  await expect(page.locator(".warnings")).toHaveCount(0);
  await expect(page.locator('[data-name="south"]')).toHaveText("<img src=x>");
  await expect(page.locator('[data-move="1"]')).toHaveText("F??");
  await expect(page.locator(".mistakes")).toHaveAttribute("d", /^M0.5 /);
  for (const part of [verdict(page), page.locator(".board")]) await expect(part).toBeInViewport({ ratio: 1 });
  await auditWithWidth(page, "review");
  await action(page, "try-again").click();
  await expect(page).toHaveURL(/at=0&try=1$/);
  await page.reload();
  await expect(verdict(page)).toHaveText("Find a better move than F.");
  await standsAt(page, 0);
  await pit(page, "south", 0).click();
  await expect(verdict(page)).toContainText("1. A No move is better. It is better than F, which was played.");
  await expect(page.locator(".line")).toHaveText("1.A");

  await expect(page.locator("progress")).toBeHidden();
  await expect(page).toHaveURL(/lines=0A&at=3$/);
  const asked = reviews.length;
  await switchTo(page, "es");
  await standsAt(page, 3);
  await expect(page.locator('[data-move="1"]')).toHaveText("F??");
  expect(reviews).toHaveLength(asked);
  await action(page, "main-line").click();
  await standsAt(page, 1);
  await page.evaluate(() => history.back());
  await expect(page.locator(".move")).toHaveCount(1);
  await page.goForward();
  await standsAt(page, 1);
});

test("the engine scores every legal pit, marks only what it proves, and plays its line out", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  await page.goto(`${server.url}/study#game=oware`);
  await action(page, "engine").click();
  await expect(page.locator("[data-score]")).toHaveCount(6);
  await expect(page.locator("[data-proven]")).toHaveCount(0);
  await page.goto(`${server.url}/study#game=kalah&from=0-0-0-0-2-1-1-0-0-0-0-0-0-0-S`);
  await page.locator('.desk[data-game="kalah"] [data-action="engine"]').click();
  await expect(page.locator("[data-proven]")).toHaveCount(2);
  const margin = Number(await page.locator("[data-top]").first().getAttribute("data-score"));
  await action(page, "best-line").click();
  await expect(action(page, "best-line")).toBeHidden();
  await expect
    .poll(async () => (await shownBoard(page)).stores)
    .toEqual({ south: 2 + margin / 2, north: 2 - margin / 2 });
});

test("a link opens its position elsewhere, and play goes on from it with no second swap", async ({
  server,
  visitor,
}) => {
  const [page, friend] = [await visitor(), await visitor()];
  await page.goto(`${server.url}/study#game=kalah&pie=true`);
  await pit(page, "south", 0).click();
  await action(page, "swap").waitFor();
  await pit(page, "north", 0).click();
  await pit(page, "south", 2).click();
  await standsAt(page, 3);
  await action(page, "link").click();
  const link = await page.locator('[data-link="position"]').inputValue();
  expect(link).toBe(`${server.url}/study#game=kalah&pie=true&lines=0AaC&at=3`);

  await friend.goto(link);
  await standsAt(friend, 3);
  const board = await shownBoard(friend);
  expect(board).toEqual(await shownBoard(page));
  await action(friend, "play-from-here").click();
  await expect(friend.getByRole("radio", { name: "North" })).toBeChecked();
  const state = await playFromHere(friend, "computer");
  expect(state).toMatchObject({ maker: "north", swappable: false, ply: 3, board });
  await expect(friend.locator(".plate.far")).toContainText("Computer");
  await playable(friend).first().click();
  await expect.poll(async () => (await stateHere(friend)).last_move.side).toBe("south");
  await friend.goBack();
  await standsAt(friend, 3);
});

test("a teacher sets up a position, is told its flaw in her language, and a pupil opens it", async ({
  server,
  visitor,
}) => {
  const teacher = await visitor();
  await teacher.goto(`${server.url}/study`);
  await action(teacher, "edit").click();
  await teacher.locator('select[name="game"]').selectOption("pallankuzhi");
  await expect(teacher.locator(".total")).toHaveText("56 seeds in all");
  await teacher.getByRole("radio", { name: "North" }).check();
  await teacher.locator('select[name="seeds"]').selectOption("5");
  await expect(teacher.locator(".total")).toHaveText("70 seeds in all");
  await press(teacher, "Clear");
  await press(teacher, "South, pit B: 0 seeds");
  await teacher.getByRole("button", { name: "South, pit B: one more" }).dblclick();
  await teacher.getByRole("button", { name: "South, pit B: 2 seeds" }).focus();
  for (const key of ["ArrowRight", "1", "2", "-"]) await teacher.keyboard.press(key);
  await teacher.getByRole("spinbutton", { name: "North: open pits" }).fill("4");
  await press(teacher, "Round: one more");
  await expect(teacher).toHaveURL(/from=0-2-11-(0-){13}N-7-4-2&edit=1/);
  await switchTo(teacher, "es");
  await action(teacher, "done").click();
  await expect(alert(teacher)).toHaveText("La partida habría acabado: la fila de Norte está vacía.");
  await auditWithWidth(teacher, "editor");
  await teacher.getByRole("radio", { name: "Sur" }).check();
  await action(teacher, "done").click();
  await standsAt(teacher, 0);

  const pupil = await visitor();
  await pupil.goto(teacher.url());
  await action(pupil, "play-from-here").click();
  const board = { pits: { south: [0, 2, 11, 0, 0, 0, 0] }, turn: "south", open: { north: 4 }, round: 2 };
  expect(await playFromHere(pupil, "local")).toMatchObject({ options: { seeds: 5 }, board });
});

test("a link that cannot be opened is explained, and shows no other game's board", async ({ server, visitor }) => {
  const page = await visitor();
  const row = [1, 1, 1, 1, 1, 1];
  const position = { pits: { south: row, north: row }, stores: { south: 0, north: 0 }, turn: "south" };
  await page.goto(`${server.url}/study${fragment({ game: "kalah", position })}`);
  await expect(pit(page, "north", 5)).toHaveAttribute("data-seeds", "1");
  for (const [link, words] of [
    [fragment({ game: "kalah", position }).slice(0, -8), "cannot be read"],
    ["#game=chess", "this server does not have"],
    [`#room=${"0".repeat(32)}`, "no game at this link"],
  ]) {
    await page.goto(`${server.url}/study${link}`);
    await expect(page.locator("h1")).toContainText(words);
    await expect(page.locator(".board")).toHaveCount(0);
  }
  await page.goto(`${server.url}/study#game=kalah&moves=CC`);
  await expect(page.locator("h1")).toContainText("cannot be read");
});

test("a file goes to the server as it is, and its faults are told in Spanish", async ({ server, visitor }) => {
  const page = await visitor({ locale: "es" });
  await page.goto(`${server.url}/study#record`);
  async function choose(buffer) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), action(page, "file").click()]);
    await chooser.setFiles({ name: "game.txt", mimeType: "text/plain", buffer });
  }
  await choose(Buffer.alloc(600_000, "A "));
  await expect(alert(page)).toHaveText("El registro es demasiado largo.");
  await choose(Buffer.from('[Variant "Kalah"]\n1. C zzz'));
  await expect(alert(page)).toHaveText("Línea 2, jugada 1: Esto no es una jugada. zzz");
  const won = '\ufeff[Variant "Kalah"]\r\n[South "Begoña"]\r\n[FEN "1-0-0-0-0-2-0-0-0-0-10-0-0-0-S"]\r\n1. A 1-0\r\n';
  await choose(Buffer.from(won, "utf16le"));
  await expect(page.getByText("Kalah · Victoria: Begoña")).toBeVisible();
  await standsAt(page, 1);
  await action(page, "menu").click();
  await expect(action(page, "play-from-here")).toBeDisabled();
});

test("a review that ends during a slow press, or after it, leaves the reader's choice alone", async ({
  server,
  visitor,
}) => {
  for (const [id, isSlow] of [
    [0, true],
    [2, false],
  ]) {
    const page = await visitor({ engine: false, viewport: { width: 1366, height: 768 } });
    let answer;
    const held = new Promise((resolve) => {
      answer = resolve;
    });
    await page.route("**/api/review", (route) => held.then(() => route.continue()));
    const endReview = async () => {
      answer();
      await expect(page.locator("progress")).toBeHidden();
    };
    await page.goto(`${server.url}/study#game=kalah&from=1-0-0-0-0-2-0-0-0-0-10-0-0-6-S&moves=Fa`);
    await standsAt(page, 2);
    await page.locator(`[data-move="${id}"]`).hover();
    await page.mouse.down();
    if (isSlow) await endReview();
    await page.mouse.up();
    await endReview();
    await expect(page.locator('[data-move="1"]')).toHaveText("F??");
    await expect(page.locator(".move[aria-current]")).toHaveAttribute("data-move", String(id));
  }
});

test("a move that wins the game has no mark, though an earlier release kept one for it", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  await page.goto(`${server.url}/study#game=toguz&from=0-0-0-0-2-2-1-0-1-0-0-0-2-0-0-0-0-8-66-80-N-1-8&moves=i&at=1`);
  await expect(page.locator("progress")).toBeHidden();
  await page.waitForFunction(() => Object.keys(localStorage).some((key) => key.includes(".review.")));
  await page.evaluate(() => {
    const key = Object.keys(localStorage).find((key) => key.includes(".review."));
    const [, { game, verdicts }] = JSON.parse(localStorage[key]);
    const ungraded = { ...verdicts[0].played, grade: undefined };
    const verdict = { played: ungraded, best: { ...ungraded, pit: 3, margin: 40 } };
    localStorage.removeItem(key);
    localStorage["siembra.reviews"] = JSON.stringify([[game, 2, [verdict]]]);
  });
  await page.reload();
  await expect(verdict(page)).toContainText("No move is better.");
  await expect(page.locator('[data-move="1"]')).not.toContainText("?");
});

test("a link from an unfinished game opens the same position once the game has gone on", async ({
  server,
  visitor,
}) => {
  const page = await visitor();
  const { id, token, watch_id } = await server.createRoom({ game: "kalah", mode: "local", first: "south" });
  const players = new Player(server, id, token);
  await players.move(0);
  await page.goto(`${server.url}/study#room=${watch_id}&at=1`);
  await pit(page, "north", 5).click();
  await standsAt(page, 2);
  await expect(page).toHaveURL(/lines=1f/);
  const board = await shownBoard(page);
  await players.move(0);
  await page.reload();
  await standsAt(page, 2);
  expect(await shownBoard(page)).toEqual(board);
});

test("a live game's analysis opens when it ends, and a fault goes with its request", async ({ server, visitor }) => {
  const [room, page] = [await table(server), await visitor({ engine: false })];
  await room.south.move(0);
  await page.goto(`${server.url}/study#room=${room.watch_id}&at=1`);
  await expect(page.locator("main")).toContainText("once it is over");
  await room.north.say({ type: "resign" });
  await standsAt(page, 1);
  await page.route("**/api/analysis", (route) => route.abort());
  await action(page, "engine").click();
  await expect(alert(page)).toContainText("cannot be reached");
  await action(page, "engine").click();
  await expect(alert(page)).toHaveCount(0);
});
