// A tap does what the finger meant, and nothing hides what matters.

import { BLUNDER, choose, expect, freeze, headline, openRoom, pit, play, press, seatTwo, test } from "./fixtures.js";
import { action } from "./table.js";

const TOUCH = { hasTouch: true };

async function tapAt(page, locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const tap = () => page.touchscreen.tap(x + width / 2, y + height / 2);
  await tap();
  return tap;
}

function sentBy(page) {
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload).type)));
  return sent;
}

test("a confirmation ignores a tap in its first moments, and closes when its game ends", async ({
  server,
  visitor,
}) => {
  const [south, north] = [await visitor(TOUCH), await visitor()];
  const sent = sentBy(south);
  await south.clock.install();
  await seatTwo(server, south, north);
  await action(south, "menu").click();
  await action(south, "more").click();
  await freeze(south);
  await action(south, "delete").click();
  await tapAt(south, action(south, "confirm"));
  await south.clock.resume();
  await press(south, "Cancel");

  await choose(south, "resign");
  await choose(north, "resign");
  await action(north, "confirm").click();
  await expect(headline(south)).toHaveText("You win by resignation");
  await expect(south.getByRole("dialog")).toHaveCount(0);
  expect(sent).not.toContain("delete_room");
});

test("a double tap answers an offer once, and leaves the swap that was in view all along", async ({
  server,
  visitor,
}) => {
  const [south, north] = [await visitor(), await visitor(TOUCH)];
  const sent = sentBy(north);
  const id = await openRoom(south, server, { mode: "online", options: { pie: true } });
  await north.goto(`${server.url}/r/${id}`);
  await expect(north.locator(".lobby")).toContainText("may swap sides");
  await action(north, "sit").click();
  await play(south, server, id, 0);
  await choose(south, "draw");
  await action(north, "chat").click();
  const decline = north.getByRole("button", { name: "Decline" });
  for (const control of [action(north, "swap"), decline]) await control.click({ trial: true });
  await (await tapAt(north, decline))();
  await expect(south.locator(".prompt")).toContainText("declined");
  await press(north, "Hello!");
  await expect(north.getByRole("log")).toContainText("Hello!");
  expect(sent.filter((type) => ["answer", "swap"].includes(type))).toEqual(["answer"]);
});

test("Back closes a sheet or a panel, one at a time, and only then leaves", async ({ server, visitor }) => {
  const page = await visitor();
  await page.goto(server.url);
  await openRoom(page, server);
  await action(page, "moves").click();
  await choose(page, "resign");
  for (const part of [page.locator("dialog.confirm"), page.locator(".panel.moves")]) {
    await expect(part).toBeVisible();
    await page.evaluate(() => history.back());
    await expect(part).toBeHidden();
  }
  await action(page, "menu").click();
  await page.keyboard.press("Escape");
  await page.goBack();
  await expect(page).toHaveURL(`${server.url}/`);
});

for (const [reducedMotion, thrown] of [
  ["no-preference", true],
  ["reduce", false],
]) {
  test(`a win shows its card, with motion set to ${reducedMotion}`, async ({ server, visitor }) => {
    const page = await visitor({ reducedMotion });
    await page.addInitScript(() => {
      navigator.share = async (data) => Object.assign(window, { shared: data });
    });
    const id = await openRoom(page, server, { mode: "computer", position: BLUNDER });
    await pit(page, "south", 0).click();
    await expect(page.locator(".result")).toContainText(/You win!13You0Computer.*most seeds wins.Games won: 1–0/);
    expect(await page.locator(".confetti").isVisible()).toBe(thrown);
    await action(page, "share-result").click();
    const { watch_id } = await server.state(id);
    expect((await page.evaluate(() => window.shared)).url).toBe(`${server.url}/study#room=${watch_id}&n=1&at=1`);
  });
}

test("sound starts within the first tap itself, as an iPhone demands", async ({ server, visitor }) => {
  const page = await visitor(TOUCH);
  await page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      state = "suspended";
      resume() {
        window.startedIn ??= window.event?.type;
        return super.resume();
      }
    };
  });
  await openRoom(page, server);
  await pit(page, "south", 0).tap();
  expect(await page.evaluate(() => window.startedIn)).toBe("pointerup");
});
