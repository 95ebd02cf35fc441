import { waitingRoom } from "../support/players.js";
import { expect, headline, openRoom, pit, playable, test } from "./fixtures.js";
import { action } from "./table.js";

const lastMove = (server, id) => expect.poll(async () => (await server.state(id)).last_move);

test("digits sow the pits of the side to move", async ({ server, visitor }) => {
  const page = await visitor();
  const id = await openRoom(page, server, { game: "pallankuzhi" });
  await page.keyboard.press("7");
  await lastMove(server, id).toEqual({ side: "south", pit: 6, kind: "sow" });
  const [free] = (await server.state(id)).legal;
  await expect(pit(page, "north", free)).toBeEnabled();
  await page.keyboard.press(`${free + 1}`);
  await lastMove(server, id).toEqual({ side: "north", pit: free, kind: "sow" });
});

for (const [shape, viewport, along, across] of [
  ["lying", { width: 1280, height: 720 }, "ArrowRight", "ArrowUp"],
  ["on end", { width: 360, height: 640 }, "ArrowDown", "ArrowRight"],
]) {
  test(`arrows follow the screen on a board ${shape}`, async ({ server, visitor }) => {
    const page = await visitor({ viewport });
    const id = await openRoom(page, server);
    await page.keyboard.press("ArrowRight");
    await expect(pit(page, "south", 0)).toBeFocused();
    await page.keyboard.press(along);
    await expect(page.locator("[data-landing]")).toHaveAccessibleName("South, pit F: 4 seeds");
    await page.keyboard.press("Enter");
    await lastMove(server, id).toEqual({ side: "south", pit: 1, kind: "sow" });
    await page.keyboard.press(across);
    await expect(pit(page, "north", 4)).toBeFocused();
  });
}

test("digits are left to a field or an open dialog", async ({ server, visitor }) => {
  const page = await visitor();
  const id = await openRoom(page, server);
  const add = (tag) => page.evaluateHandle((tag) => document.body.appendChild(document.createElement(tag)), tag);
  const field = await add("input");
  await field.press("1");
  expect(await field.inputValue()).toBe("1");
  await field.evaluate((element) => element.remove());
  // It ends the typing.
  await page.keyboard.press("Tab");
  const dialog = await add("dialog");
  await dialog.evaluate((element) => element.showModal());
  await page.keyboard.press("2");
  await dialog.evaluate((element) => element.remove());
  await page.keyboard.press("4");
  await lastMove(server, id).toEqual({ side: "south", pit: 3, kind: "sow" });
});

test("letters that were meant for a field which has gone sow nothing", async ({ server, visitor }) => {
  const [page, room] = [await visitor(), await waitingRoom(server, { name: undefined })];
  await page.goto(`${room.url}#seat=${room.token}`);
  await page.getByLabel("Your name").pressSequentially("Mar");
  await room.sit();
  await expect(headline(page)).toHaveText("Your turn");
  await page.keyboard.type("ia 1");

  await action(page, "chat").click();
  await page.keyboard.type("a");
  await page.getByLabel("Message").fill("\u202ehello");
  await page.getByRole("button", { name: "Send" }).click();
  await expect(page.getByRole("log")).toContainText("hello");
  await page.keyboard.type("bad");
  await server.kill();
  await page.locator('[data-connection="lost"]').waitFor();
  await server.start();
  await page.locator('[data-connection="live"]').waitFor();
  await page.keyboard.type(" cable");
  await expect(page.getByLabel("Message")).toHaveValue("bad cable");

  await page.keyboard.press("Escape");
  await playable(page).first().waitFor();
  await page.keyboard.press("f");
  await lastMove(server, room.id).toMatchObject({ pit: 5 });
  expect((await server.state(room.id)).ply).toBe(1);
});
