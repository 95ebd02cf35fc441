import { BLUNDER, expect, expectBoards, finishGame, openRoom, PHONE, play, test } from "./fixtures.js";

const button = (page, name) => page.getByRole("button", { name });
const verdict = (page) => page.locator(".verdict");

/** South passes over the capture, and the game is played out. Returns its number of moves. */
async function blunder(page, server) {
  const id = await openRoom(page, server, { position: BLUNDER });
  const start = await server.state(id);
  await expectBoards([page], await play(page, server, id, 5));
  const end = await finishGame(server, id, { south: page, north: page });
  return end.turn_id - start.turn_id;
}

test("a review finds the blunder and shows the better move", async ({ server, visitor }) => {
  const page = await visitor();
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  const total = await blunder(page, server);
  expect(fetched.filter((url) => /\/review[/.?]/.test(url))).toEqual([]);
  // What the engine proves depends on the time it gets, so the page is held to what the server really said.
  const plies = [];
  await page.route("**/review?*", async (route) => {
    const json = await (await route.fetch()).json();
    plies.push(...json.plies);
    await route.fulfill({ json });
  });

  await button(page, "Review the game").click();
  const review = page.getByRole("dialog", { name: "Review" });
  await expect(review).toContainText(`Looked at ${total} of ${total} moves`);
  await expect(review.getByRole("progressbar")).toBeHidden();
  const proofs = plies.filter(({ played }) => played.proven).length;
  const [{ played, best }] = plies;
  expect(best).toMatchObject({ pit: 0, margin: 13 });
  const loss = `${best.margin - played.margin} seeds (${played.proven && best.proven ? "proven" : "estimate"})`;
  const graph = review.locator("svg");
  await expect(graph).toHaveAccessibleName(new RegExp(`^South: ahead after.*Proven: ${proofs} of ${total} moves`));

  const { width } = await graph.boundingBox();
  await graph.click({ position: { x: width - 3, y: 10 } });
  await expect(verdict(page)).toContainText(`Move ${total} of ${total}`);
  await expect(button(page, "Next")).toBeDisabled();
  await button(page, "Previous").click();
  await expect(verdict(page)).toContainText(`Move ${total - 1} of ${total}`);

  const worst = review.locator('[data-losses="south"] button', { hasText: "Move 1:" });
  await expect(worst).toHaveText(`Move 1: lost ${loss}`);
  await worst.click();
  await expect(verdict(page)).toContainText(`Pit 1 ★ was better by ${loss}.`);
  await expect(review.locator("[data-played]")).toHaveAccessibleName("South, pit 6: 2 seeds");
  await expect(review.locator("[data-best]")).toHaveAccessibleName("South, pit 1: 1 seed");
  await expect(review.locator("[data-side], [data-pit], button[data-seeds]")).toHaveCount(0);
  expect(await review.evaluate((dialog) => dialog.scrollWidth)).toBe(PHONE.width);

  await page.keyboard.press("Escape");
  await expect(button(page, "Review the game")).toBeFocused();
});

test("a review waits out refusals, stops while closed, and resumes", async ({ server, visitor }) => {
  const page = await visitor();
  await page.clock.install();
  const total = await blunder(page, server);
  const asked = [];
  let refusal = null;
  // The real review, cut to one move a page, with the first as an estimate.
  await page.route("**/review?*", async (route) => {
    const from = Number(new URL(route.request().url()).searchParams.get("from"));
    asked.push(from);
    if (from > 0 && refusal) return route.fulfill({ status: 503, json: { error: { code: refusal } } });
    const [ply] = (await (await route.fetch()).json()).plies;
    ply.played.proven = from > 0;
    if (from === 0) ply.played.margin = 5;
    return route.fulfill({ json: { total, next: from + 1 < total ? from + 1 : null, plies: [ply] } });
  });

  refusal = "rate_limited";
  await button(page, "Review the game").click();
  await expect(page.getByRole("progressbar", { name: "Waiting for the server…" })).toHaveAttribute("value", "1");
  await expect(verdict(page)).toContainText("better by 8 seeds (estimate)");
  await expect(page.locator("path.estimate")).toHaveAttribute("d", "M0 0V-5h1V0");
  await expect(page.locator("path.proven")).toHaveAttribute("d", "");
  refusal = "busy";
  const before = asked.length;
  await expect.poll(() => asked.length).toBeGreaterThan(before + 1);

  await button(page, "Close").click();
  await page.clock.runFor(10_000);
  const whenClosed = asked.length;
  await page.clock.runFor(10_000);
  expect(asked).toHaveLength(whenClosed);

  refusal = "room_damaged";
  await button(page, "Review the game").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("cannot read this game");
  refusal = null;
  await button(page, "Try again").click();
  await expect(page.getByText(`Looked at ${total} of ${total} moves`)).toBeVisible();
  await expect(page.locator("path.proven")).toHaveAttribute("d", /^M1 0/);
  expect(asked.filter((from) => from === 0)).toHaveLength(1);
});
