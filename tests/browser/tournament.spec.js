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

  // Of three who all play all, the first sits out first.
  await action(teacher, "start").dblclick();
  const [resting, opener, other] = pupils;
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
  await action(teacher, "player-3").click();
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
