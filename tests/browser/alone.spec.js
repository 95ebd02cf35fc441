import { audit, expect, openRoom, pit, playable, test } from "./fixtures.js";

const standing = (page, name) => page.locator(`[data-standing="${name}"]`).waitFor();

/** Kalah with three seeds is a win for the opener, whom the server's hints lead to it. */
async function winByHints(page, server, id) {
  for (let state = await server.state(id); state.status === "playing"; state = await server.state(id)) {
    await expect(playable(page).first().or(page.locator(".result"))).toBeVisible();
    if ((await server.state(id)).status !== "playing") return;
    const { moves } = await (await fetch(`${server.url}/api/rooms/${id}/hint`)).json();
    await page.keyboard.press(`${moves[0].pit + 1}`);
    await expect.poll(async () => (await server.state(id)).turn_id).toBeGreaterThan(state.turn_id);
  }
}

test("a win offers the next step, and is counted once on the home page", async ({ server, visitor }) => {
  const page = await visitor();
  const id = await openRoom(page, server, { mode: "computer", strength: 3, options: { seeds: 3 } });
  await expect(page.locator(".plate.far")).toContainText("Computer (Step 3)");
  await winByHints(page, server, id);
  await page.locator(".result").waitFor();
  await page.reload();
  await page.getByRole("button", { name: "Next opponent: Step 4" }).dblclick();
  await expect(page.locator(".plate.far")).toContainText("Computer (Step 4)");
  await page.goto(server.url);
  await expect(page.locator(".leading .climb")).toHaveText("Won 1 · drawn 0 · lost 0");
  await expect(page.getByRole("img", { name: "Steps beaten: 3 of 8" })).toBeVisible();
  await expect(page.locator('.leading [name="level"]')).toHaveValue("4");
  await expect(page.locator(".yours li")).toHaveCount(2);
});

test("the day's puzzle refutes a wrong move, is solved by hints, and starts a streak", async ({ server, visitor }) => {
  const page = await visitor();
  await page.goto(server.url);
  await page.locator('[data-action="daily"]').click();
  await standing(page, "fresh");
  await audit(page, "a puzzle");
  const date = page.url().split("/").at(-1);
  const { legal, best } = await (await fetch(`${server.url}/api/puzzles/${date}`)).json();
  await pit(
    page,
    "south",
    legal.find((one) => one !== best),
  ).click();
  await expect(page.locator(".verdict")).toContainText("Not that one");
  await expect(page.locator(".told")).toContainText(/^How it would go, move \d+ of \d+: /);
  await page.locator('[data-action="retry"]').press("Enter");
  await expect(page.locator('[data-action="hint"]')).toBeFocused();
  while ((await page.locator(".screen").getAttribute("data-standing")) !== "solved") {
    await page.locator('[data-action="hint"]').press("Enter");
    await page.locator("[data-best]").press("Enter");
    await page.locator('[data-standing="right"], [data-standing="solved"]').waitFor();
  }
  await expect(page.locator(".verdict")).toHaveText("Solved! Streak: 1 day.");
  await expect(page.locator('[data-action="next"]')).toBeFocused();
  await page.reload();
  await standing(page, "solved");
  await page.locator('[data-action="analyse"]').click();
  await expect(page.locator('[data-move="1"]')).toHaveText(new RegExp(`^${"ABCDEF"[best]}`));
  await page.goto(server.url);
  await expect(page.locator('[data-action="daily"]')).toContainText(
    "Solved. There is a new one tomorrow. Streak: 1 day.",
  );
  await expect(page.locator(".yours")).toBeHidden();
});
