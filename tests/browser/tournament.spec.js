import { audit, blockStorage, choose, expect, headline, keptValue, pit, playable, switchTo, test } from "./fixtures.js";
import { action, hold } from "./tournaments.js";

test("a class joins by code on plain http, plays, is put right, and ends on a podium", async ({ server, visitor }) => {
  const site = server.url.replace(/\/\/[^:]+/, "//siembra.test");
  const [teacher, wall] = [await visitor(), await visitor({ viewport: { width: 1366, height: 768 } })];
  await teacher.goto(site);
  await action(teacher, "tournaments").click();
  await action(teacher, "hold").dblclick();
  const code = await teacher.locator(".code").textContent();
  await wall.goto(await action(teacher, "wall").getAttribute("href"));

  const pupils = [];
  for (const name of ["Ana", "Ana", "<b>Rude</b>"]) {
    const page = await visitor();
    if (pupils.length === 1) await page.addInitScript(blockStorage);
    await page.goto(`${site}/t`);
    await page.getByLabel("Code").fill(code.toLowerCase());
    await action(page, "find").click();
    await page.getByLabel("Your name").fill(name);
    await action(page, "join").dblclick();
    await expect(page.locator(".own")).toContainText("You are in");
    pupils.push(page);
  }
  await action(teacher, "player-3").click();
  await teacher.locator("dialog").getByLabel("Name").fill("Bo");
  await action(teacher, "rename").click();
  await expect(wall.locator("tbody th")).toHaveText(["Ana (1)", "Ana (2)", "Bo"]);
  await audit(teacher, "the organiser's lobby");

  await action(teacher, "start").dblclick();
  await wall.locator(".tile").waitFor();
  const { rounds } = await (await fetch(`${server.url}/api/tournaments/${wall.url().split("/").at(-1)}`)).json();
  const [[game, bye]] = rounds;
  const numbers = [bye.south, game.south, game.north];
  const [resting, opener, other] = numbers.map((number) => pupils[number - 1]);
  await expect(resting.locator(".own")).toContainText("you sit out this round");
  await expect(headline(opener)).toHaveText("Your turn");
  await expect(action(opener, "chat")).toHaveCount(0);
  await pit(opener, "south", 5).click();
  await expect(wall.locator(".tile b")).toHaveText(["0", "1"]);
  await audit(wall, "the wall");

  await choose(opener, "tournament");
  await action(opener, "board").click();
  await other.goBack();
  await action(other, "board").waitFor();
  await action(teacher, `player-${numbers[2]}`).click();
  await action(teacher, "relink").click();
  const spare = await visitor();
  await spare.goto(await teacher.locator('[data-link="device"]').inputValue());
  await action(teacher, "close").click();
  await expect(playable(spare)).toHaveCount(6);
  await choose(spare, "resign");
  await action(spare, "confirm").click();
  await expect(opener.locator(".own")).toContainText("Your place: 1 of 3. Points: 1");

  await action(teacher, "start").click();
  await pit(resting, "south", 0).waitFor();
  await action(teacher, "decide").click();
  await action(teacher, "draw").click();
  await action(teacher, "confirm").click();
  await action(teacher, "menu").click();
  await action(teacher, "finish").click();
  await action(teacher, "confirm").click();
  await expect(wall.locator(".podium bdi")).toHaveCount(3);
  expect(await wall.content()).not.toContain(teacher.url().split("/").at(-1));
  const [download] = await Promise.all([teacher.waitForEvent("download"), action(teacher, "csv").click()]);
  expect(download.suggestedFilename()).toBe("results.csv");
});

test("the organiser pauses a game, and its sheets close when it ends by itself", async ({ server, visitor }) => {
  const cup = await hold(server, ["Ana", "Bo"], { clock: { minutes: 5 }, rounds: 2 });
  await cup.start(1);
  const [teacher, pupil] = [await cup.organise(await visitor()), await visitor()];
  await pupil.goto(cup.linkOf((await cup.games())[0].south));
  await action(teacher, "decide").click();
  await audit(teacher, "a game's sheet");
  await action(teacher, "pause").click();
  await expect(pupil.locator(".status")).toHaveText(/The clocks are paused.*Your turn/);
  await expect(teacher.locator(".tile")).toContainText("Paused 5:00");

  await action(teacher, "decide").click();
  await action(teacher, "draw").click();
  await action(teacher, "confirm").waitFor();
  await choose(pupil, "resign");
  await action(pupil, "confirm").click();
  await expect(teacher.locator(".tile .time")).toHaveText(["1", "0"]);
  await expect(teacher.locator("dialog")).toHaveCount(0);
  await action(teacher, "decide").click();
  await expect(action(teacher, "north")).toHaveAttribute("aria-pressed", "true");
  await action(teacher, "nobody").click();
  await expect(teacher.locator(".tile .time")).toHaveText(["0", "0"]);
});

test("the results follow every round while they are open, in any language", async ({ server, visitor }) => {
  const cup = await hold(server, ["Ana", "Bo"], { rounds: 3 });
  await cup.start(1);
  const teacher = await cup.organise(await visitor());
  await choose(teacher, "results");
  const results = teacher.locator(".round li > a");
  await expect(results).toHaveText(["…"]);
  await cup.decide(1, "south");
  await expect(results).toHaveText(["1–0"]);
  await cup.start(2);
  await expect(results).toHaveText(["…", "1–0"]);
  await action(teacher, "correct").last().click();
  await action(teacher, "draw").click();
  await expect(results).toHaveText(["…", "½–½"]);
  await action(teacher, "ties").click();
  await expect(teacher.locator("dialog thead")).toContainText("Buchholz");
  await audit(teacher, "the results");
  await action(teacher, "close").click();
  await switchTo(teacher, "es");
  await expect(action(teacher, "decide")).toHaveText("Terminar esta partida");
});

test("the desk shows who is away, puts the code on the projector, and removes a pupil", async ({ server, visitor }) => {
  const cup = await hold(server, ["Ana", "Bo"]);
  const [teacher, wall, ana] = [await cup.organise(await visitor()), await visitor(), await visitor()];
  await expect(teacher.locator(".desk .away")).toHaveText(/Ana.*Bo/);
  await expect(teacher.locator(".standings")).toContainText("Tap a name");
  await ana.goto(cup.linkOf(1));
  await expect(teacher.locator(".desk .away")).toHaveText(/^Away: .Bo.$/);

  await wall.goto(cup.wall);
  await expect(wall.locator(".soon")).toBeVisible();
  await action(teacher, "show-code").click();
  await expect(wall.locator(".code")).toHaveAttribute("data-code", cup.code);
  await action(teacher, "show-code").click();
  await expect(wall.locator(".code")).toHaveCount(0);

  await action(teacher, "player-1").click();
  await action(teacher, "remove").click();
  await action(teacher, "confirm").click();
  await expect(ana.locator(".own")).toContainText("The organiser has removed you");
  await ana.reload();
  await expect(ana.locator(".own")).toContainText("The organiser has removed you");

  await choose(teacher, "add-player");
  await teacher.locator("dialog").getByLabel("Name").fill("Cy");
  await action(teacher, "add").click();
  await wall.goto(await teacher.locator('[data-link="device"]').inputValue());
  await expect(wall.locator(".own")).toContainText(/You are in.*Cy/);
  await action(teacher, "close").click();
  await action(teacher, "games").selectOption("2");
  await action(teacher, "play-too").click();
  await teacher.getByLabel("Your name").fill("Miss");
  await action(teacher, "join").click();
  await expect(teacher.locator(".own")).toContainText(/You are in.*Miss/);
  await expect(teacher.locator("dialog")).toHaveCount(0);
  await expect(action(teacher, "games")).toHaveValue("2");
});

test("the wall fits 32 players of Toguz, and its clocks run on without a network", async ({ server, visitor }) => {
  const names = Array.from({ length: 32 }, (_, at) => `Pupil ${at}`);
  const cup = await hold(server, names, { game: "toguz", clock: { minutes: 5 } });
  await cup.start(1);
  const wall = await visitor({ viewport: { width: 1366, height: 768 }, locale: "ta" });
  await wall.clock.install();
  await wall.goto(cup.wall);
  await expect(wall.locator(".tile i")).toHaveCount(16 * 18);
  for (const part of ["tbody tr", ".tile"]) await expect(wall.locator(part).last()).toBeInViewport({ ratio: 0.99 });
  const spareWidth = (hollow) => {
    const range = document.createRange();
    range.selectNodeContents(hollow);
    return hollow.getBoundingClientRect().width - 2 * range.getBoundingClientRect().width;
  };
  expect(await wall.locator(".tile i").first().evaluate(spareWidth)).toBeGreaterThan(0);

  await server.kill();
  await expect(wall.locator("header .grave")).toBeVisible();
  await wall.clock.fastForward(90_000);
  await expect(wall.locator("[data-to-move] .time").first()).toHaveText(/^3:/);
});

test("nothing overflows or is cut on a phone held sideways, in Tamil", async ({ server, visitor }) => {
  const cup = await hold(server, ["Ana", "அருள்மொழிவர்மன் பொன்னியின் செல்வன்", "Cy"], { clock: { minutes: 5 } });
  const page = await visitor({ locale: "ta" });
  const tooWide = () =>
    [...document.querySelectorAll("html, dialog, .card, .button, th[scope=row]")]
      .filter((one) => one.scrollWidth > one.clientWidth + 1)
      .map((one) => one.outerHTML.slice(0, 80));
  const check = async (selector) => {
    await page.locator(selector).first().waitFor();
    for (const [width, height] of [
      [667, 375],
      [640, 360],
      [568, 320],
      [360, 640],
    ]) {
      await page.setViewportSize({ width, height });
      expect.soft(await page.evaluate(tooWide), `${selector} at ${width}`).toEqual([]);
    }
  };
  await page.goto(`${server.url}/t`);
  await check('[data-action="hold"]');
  await cup.organise(page);
  await check(".invitation");
  await cup.start(1);
  await check(".tile");
  await action(page, "decide").click();
  await check("dialog");
  await page.keyboard.press("Escape");
  await choose(page, "results");
  await action(page, "ties").click();
  await check(".round");
});

test("the podium has everyone whom the standings put on it", async ({ server, visitor }) => {
  const names = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"];
  const { start, organise, change } = await hold(server, names, { rounds: 1 });
  await start(1);
  const teacher = await organise(await visitor({ locale: "de-DE" }));
  for (const [at, winner] of ["south", "draw", "draw"].entries())
    await change({ type: "result", round: 1, number: at + 1, winner });
  await expect(teacher.locator('.podium [data-place="2"] bdi')).toHaveCount(4);
  await change({
    type: "remove",
    player: Number(await teacher.locator("tbody tr").first().getAttribute("data-player")),
  });
  await expect(teacher.locator('.podium [data-place="1"] bdi')).toHaveText(
    await teacher.locator("tr[data-left] bdi").textContent(),
  );
  await expect(action(teacher, "csv")).toHaveAttribute("href", /language=en&decimal=comma/);
});

test("a place that was given a new link comes back to the old device with Another device", async ({
  server,
  visitor,
}) => {
  const cup = await hold(server, ["Ana", "Bo"]);
  const [tablet, phone] = [await visitor(), await visitor()];
  await tablet.goto(cup.linkOf(1));
  await expect(tablet.locator(".own")).toContainText("You are in");
  await tablet.goto("about:blank");
  const token = "5".repeat(32);
  await cup.change({ type: "relink", player: 1, token });
  await phone.goto(`${cup.url}#seat=${token}`);
  await expect(phone.locator(".own")).toContainText("You are in");

  await phone.goto(server.url);
  await action(phone, "carry").click();
  await tablet.goto(await phone.locator('[data-link="carry"]').inputValue());
  await expect.poll(() => keptValue(tablet, `unconfirmed.${cup.id}`)).toBe(token);
  await tablet.goto(cup.url);
  await expect(tablet.locator(".own")).toContainText("You are in");
});

test("a change that crosses a slow one is not lost in silence, nor replaces a real result", async ({
  server,
  visitor,
}) => {
  const cup = await hold(server, ["Ana", "Bo", "Cy", "Di"]);
  await cup.start(1);
  const teacher = await cup.organise(await visitor());
  const held = [];
  await teacher.route("**/changes", (route) => held.push(route));
  const endAsDraw = async (number) => {
    await teacher.locator(`[data-tile="${number}"] [data-action="decide"]`).click();
    await action(teacher, "draw").click();
    await action(teacher, "confirm").click();
  };
  await endAsDraw(1);
  await teacher.getByRole("dialog", { name: "–" }).locator('[data-action="close"]').click();
  await endAsDraw(2);
  await expect(teacher.locator("dialog .problem")).toContainText("That was not done");
  await cup.change({ type: "result", round: 1, number: 1, winner: "south" });
  await held[0].continue();
  await expect(teacher.locator("dialog .problem")).toHaveText("That cannot be done now.");
  expect((await cup.games()).map(({ winner }) => winner)).toEqual(["south", null]);
});

test("a player who is added again after a lost answer has the name that the server took", async ({
  server,
  visitor,
}) => {
  const teacher = await (await hold(server, [])).organise(await visitor());
  await teacher.route("**/players", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await choose(teacher, "add-player");
  await teacher.locator("dialog").getByLabel("Name").fill("Bo");
  await action(teacher, "add").click();
  await expect(teacher.locator("dialog .problem")).toContainText("cannot be reached");
  await teacher.locator("dialog").getByLabel("Name").fill("Cy");
  await action(teacher, "add").click();
  await expect(teacher.locator("dialog.private h2")).toContainText("Bo");
});
