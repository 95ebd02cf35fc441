import {
  audit,
  BLUNDER,
  choose,
  expect,
  headline,
  openRoom,
  pit,
  play,
  press,
  seatTwo,
  sitButton,
  startFromHome,
  switchTo,
  test,
} from "./fixtures.js";

const prompt = (page) => page.locator(".prompt");
const confirm = (page) => page.locator('[data-action="confirm"]').click();

async function watch(visitor, server, id) {
  const page = await visitor();
  await page.goto(`${server.url}/r/${id}`);
  await expect(pit(page, "south", 0)).toBeVisible();
  return page;
}

async function menuActions(page) {
  await press(page, "Menu");
  const actions = await page.locator(".entries button").evaluateAll((all) => all.map((one) => one.dataset.action));
  await page.keyboard.press("Escape");
  return actions;
}

test("offers are declined and accepted, and a watcher follows the rematch", async ({ server, visitor }) => {
  const [south, north] = [await visitor(), await visitor()];
  const id = await seatTwo(server, south, north);
  const watcher = await watch(visitor, server, id);
  expect(await menuActions(watcher)).toEqual(["rules", "watch"]);
  expect(await menuActions(south)).not.toContain("takeback");
  await play(south, server, id, 0);
  await choose(south, "draw");
  await expect(prompt(south).locator("p")).toHaveText("Draw offered. Waiting…");
  await expect(prompt(north)).toContainText("Your opponent offers a draw.");
  await expect(prompt(watcher)).toBeEmpty();
  await audit(north, "offer");
  await press(north, "Decline");
  await expect(prompt(south)).toContainText("Your offer was declined.");
  expect(await menuActions(south)).not.toContain("draw");

  await choose(south, "takeback");
  await press(north, "Accept");
  await expect(pit(watcher, "south", 0)).toHaveAttribute("data-seeds", "4");
  await expect(prompt(south)).toBeEmpty();

  await press(south, "Menu");
  await audit(south, "menu");
  await press(south, "Resign");
  await audit(south, "confirmation");
  expect((await server.state(id)).status).toBe("playing");
  await confirm(south);
  await expect(headline(north)).toHaveText("You win by resignation");
  await expect(headline(watcher)).toHaveText("North wins by resignation");
  await press(south, "Rematch");
  await press(north, "Accept");
  await expect(headline(watcher)).toHaveText("North's turn");
  await expect(watcher.locator(".wins")).toHaveText(["1", "0"]);
  await choose(north, "draw");
  await press(south, "Accept");
  await expect(headline(south)).toHaveText("A draw by agreement");
  await expect(south.locator(".tally")).toHaveText("Games won: 0–1 · 1 draw");
});

test("on one device a count is immediate, and only a game of rounds has it", async ({ server, visitor }) => {
  const page = await visitor();
  await openRoom(page, server, { position: BLUNDER });
  expect(await menuActions(page)).not.toContain("count");
  await openRoom(page, server, { game: "pallankuzhi" });
  await choose(page, "count");
  await expect(page.getByRole("dialog")).toContainText("It would end: South 28, North 28.");
  await confirm(page);
  await expect(headline(page)).toHaveText("Counted: A draw, 28 each");
  await page.locator('[data-action="rematch"]').press("Enter");
  await expect(headline(page)).toHaveText("North's turn");
  await expect(pit(page, "north", 0)).toBeFocused();
});

test("clocks ignore the device's date, and only the server flags", async ({ server, visitor }) => {
  const page = await visitor({ engine: false });
  await page.addInitScript(() => {
    let now = 0;
    Date.now = () => (now += 3_600_000);
  });
  await startFromHome(page, server.url, { game: "kalah", mode: "local", options: { clock: "3+2" } });
  await expect(page.getByRole("timer")).toHaveText(["3:00", "3:00"]);

  const id = await openRoom(page, server, { clock: { minutes: 0.1, increment: 0 } });
  await play(page, server, id, 0);
  // The page notes its own readings, because a busy machine may not get to look while six seconds run out.
  const readings = await page.locator(".near .clock").evaluateHandle((clock) => {
    const seen = [];
    new MutationObserver(() => seen.push(clock.textContent)).observe(clock, { characterData: true, subtree: true });
    return seen;
  });
  await play(page, server, id, 0);
  await expect(headline(page)).toHaveText("North wins on time");
  await expect(page.locator(".near .clock[data-low]")).toHaveText("0:00");
  expect(await readings.jsonValue()).toContainEqual(expect.stringMatching(/0:0[1-5]/));
  await expect(page.locator(".result")).toContainText("South ran out of time.");
});

test("a lost seat comes back by consent, and its old holder can undo that", async ({ server, visitor }) => {
  const [south, north] = [await visitor(), await visitor()];
  const id = await seatTwo(server, south, north);
  const asker = await watch(visitor, server, id);
  await press(asker, "This is my seat");
  await expect(asker.locator('[data-ask="north"]')).toBeDisabled();
  await north.goto("about:blank");
  await asker.locator('[data-ask="north"]').click();
  await expect(prompt(south)).toContainText("Someone asks for your opponent's seat.");
  const [board, asked] = [await south.locator(".board").boundingBox(), await prompt(south).boundingBox()];
  expect(asked.y, "the prompt covers no pit").toBeGreaterThanOrEqual(board.y + board.height);
  await press(south, "Decline");
  await expect(prompt(asker)).toContainText("You were not given the seat.");
  await press(asker, "This is my seat");
  await asker.locator('[data-ask="north"]').click();
  await expect(prompt(asker)).toContainText(/\d{4}/);
  const { code } = (await server.state(id)).seat_request;
  for (const page of [asker, south]) await expect(prompt(page)).toContainText(code);
  await press(south, "Accept");
  await expect(headline(asker)).toHaveText("Your opponent's turn");

  await north.goto(`${server.url}/r/${id}`);
  await press(north, "Remove it");
  await expect(prompt(asker)).toContainText("This device no longer holds a seat here.");
  await expect(prompt(north)).toBeEmpty();

  const requested = [];
  north.on("request", (request) => requested.push(request.url()));
  await choose(north, "carry");
  const link = await north.locator('[data-link="carry"]').inputValue();
  await audit(north, "private link");
  // The link must work even where a revoked token is kept.
  await asker.goto(link);
  await expect(headline(asker)).toHaveText("Your opponent's turn");
  await expect(asker).toHaveURL(`${server.url}/r/${id}`);
  expect(requested.filter((url) => url.includes(link.split("#games=")[1]))).toEqual([]);
});

test("the words about the last move follow a change of name", async ({ server, visitor }) => {
  const [south, north] = [await visitor(), await visitor()];
  await play(south, server, await seatTwo(server, south, north), 0);
  await expect(north.locator(".story")).toContainText("Your opponent");
  await choose(south, "rename");
  await south.getByRole("dialog").getByLabel("Your name").fill("Host");
  await press(south, "Save");
  await expect(north.locator(".story")).toContainText("Host");
});

test("the maker frees the seat and deletes the room", async ({ server, visitor }) => {
  const [south, north] = [await visitor(), await visitor()];
  await seatTwo(server, south, north);
  expect(await menuActions(north)).not.toContain("delete");
  await choose(north, "rename");
  await north.getByRole("dialog").getByLabel("Your name").fill("Guest");
  await press(north, "Save");
  await expect(south.locator(".far bdi")).toHaveText("Guest");
  await choose(south, "free");
  await confirm(south);
  await expect(prompt(north)).toContainText("its maker has freed your seat");
  await north.reload();
  await expect(prompt(north)).toContainText("its maker has freed your seat");
  await expect(sitButton(north)).toHaveCount(0);
  await press(north, "OK");
  await sitButton(north).click({ trial: true });
  await choose(south, "delete");
  await confirm(south);
  for (const page of [south, north])
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("This room was deleted");
});

test("talk is text, in the reader's language, for the players alone", async ({ server, visitor }) => {
  const [south, north] = [await visitor(), await visitor()];
  const id = await seatTwo(server, south, north);
  const watcher = await watch(visitor, server, id);
  await switchTo(north, "es");
  await expect(pit(north, "south", 0)).toBeVisible();
  await press(south, "Chat");
  await press(south, "Good luck!");
  await expect(north.locator(".bubble")).toHaveText("¡Suerte!");
  const text = "<img src=x> مرحبا {name}";
  await south.getByLabel("Message").fill(text);
  await press(south, "Send");
  await expect(south.getByLabel("Message")).toHaveValue("");
  await audit(south, "chat");
  await press(north, "Chat (2 sin leer)");
  await expect(north.locator('.lines [dir="auto"]')).toHaveText(["¡Suerte!", text]);
  await expect(north.locator("[data-unread]")).toHaveCount(0);
  await press(north, "Desactivar el chat");
  await expect(south.locator(".chat")).toContainText("Your opponent turned chat off.");
  await expect(south.getByLabel("Message")).toBeHidden();
  await expect(watcher.locator('[data-action="chat"]')).toBeHidden();
  await expect(watcher.locator("body")).not.toContainText(/Good luck|مرحبا/);
});
