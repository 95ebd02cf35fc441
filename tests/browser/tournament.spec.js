import { audit, blockStorage, choose, expect, headline, pit, playable, test } from "./fixtures.js";

const action = (page, name) => page.locator(`[data-action="${name}"]:visible`);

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
  await expect(wall.locator("tbody th")).toHaveText(["(1) Ana", "(2) Ana", "Bo"]);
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

/** A tournament in its first round, with the organiser's page and each player's token. */
async function begun(server, visitor, settings, names, options) {
  const post = async (path, body) =>
    (await fetch(`${server.url}/api/tournaments${path}`, { method: "POST", body: JSON.stringify(body) })).json();
  const { id, token } = await post("", { game: "kalah", ...settings });
  const tokens = [];
  for (const name of names) tokens.push((await post(`/${id}/players`, { name })).token);
  await post(`/${id}/rounds`, { token, round: 1 });
  const teacher = await visitor(options);
  await teacher.goto(`${server.url}/t/${id}#organiser=${token}`);
  const { rounds } = await (await fetch(`${server.url}/api/tournaments/${id}`)).json();
  const change = (change) => post(`/${id}/changes`, { token, change });
  return { teacher, change, seat: (side) => `${server.url}/t/${id}#seat=${tokens[rounds[0][0][side] - 1]}` };
}

test("the organiser pauses a game, and a late choice does not replace its result", async ({ server, visitor }) => {
  const { teacher, seat } = await begun(server, visitor, { clock: { minutes: 5 }, rounds: 2 }, ["Ana", "Bo"]);
  const pupil = await visitor();
  await pupil.goto(seat("south"));
  await action(teacher, "decide").click();
  await audit(teacher, "a game's sheet");
  await action(teacher, "pause").click();
  await expect(pupil.locator(".status")).toHaveText(/The clocks are paused.*Your turn/);
  await expect(teacher.locator(".tile")).toContainText("Paused 5:00");

  await action(teacher, "decide").click();
  await choose(pupil, "resign");
  await action(pupil, "confirm").click();
  await expect(teacher.locator(".tile")).toHaveAttribute("data-over");
  await action(teacher, "draw").click();
  await action(teacher, "confirm").click();
  await expect(action(teacher, "north")).toHaveAttribute("aria-pressed", "true");
  await action(teacher, "nobody").click();
  await expect(teacher.locator(".tile .time")).toHaveText(["0", "0"]);
});

test("the podium has everyone whom the standings put on it", async ({ server, visitor }) => {
  const names = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"];
  const { teacher, change } = await begun(server, visitor, { rounds: 1 }, names, { locale: "de-DE" });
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
