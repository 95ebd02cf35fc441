// A move by link is sown at the tap, and the server still decides.

import { table } from "../support/players.js";
import { engineFetched, expect, expectBoards, headline, keptValue, pit, shownBoard, test } from "./fixtures.js";
import { action } from "./table.js";

/** Seats a page, and holds back what it sends but its hello for as long as `isHeld` is set. */
async function seatBehindGate(page, server, room, token = room.token) {
  const gate = { isHeld: true, held: [] };
  await page.routeWebSocket(/\/ws$/, (socket) => {
    const onward = socket.connectToServer();
    gate.release = () => {
      gate.isHeld = false;
      for (const message of gate.held.splice(0)) onward.send(message);
    };
    gate.answer = (message) => socket.send(JSON.stringify(message));
    gate.drop = () => socket.close();
    socket.onMessage((message) => {
      if (gate.isHeld && /"(move|claim|swap)"/.test(message)) gate.held.push(message);
      else onward.send(message);
    });
  });
  await page.goto(`${server.url}/r/${room.id}#seat=${token}`);
  await engineFetched(page);
  return gate;
}

const seedsIn = (page, side, index) => expect(pit(page, side, index));

test("the seeds are sown before the server has the move, which shows as sending and is not sown twice", async ({
  server,
  visitor,
}) => {
  const [room, page] = [await table(server), await visitor({ reducedMotion: "no-preference" })];
  const gate = await seatBehindGate(page, server, room);
  await pit(page, "south", 0).click();
  await seedsIn(page, "south", 4).toHaveAttribute("data-seeds", "5");
  await expect(headline(page)).toHaveText("Sending your move…");
  await expect(pit(page, "south", 0)).toHaveAttribute("data-sending", "");
  expect((await server.state(room.id)).ply).toBe(0);

  await pit(page, "south", 0).evaluate((sown) => {
    window.counts = [];
    new MutationObserver(() => window.counts.push(sown.dataset.seeds)).observe(sown, {
      attributeFilter: ["data-seeds"],
    });
  });
  gate.release();
  await expect(headline(page)).toHaveText("Your opponent's turn");
  await expectBoards([page], await server.state(room.id));
  expect(await page.evaluate(() => window.counts)).toEqual([]);
  await expect(page.locator("[data-sending]")).toHaveCount(0);
});

test("a move that the server refuses goes back, and the page says why", async ({ server, visitor }) => {
  const [room, page] = [await table(server), await visitor()];
  const gate = await seatBehindGate(page, server, room);
  const before = await server.state(room.id);
  await pit(page, "south", 0).click();
  await seedsIn(page, "south", 0).toHaveAttribute("data-seeds", "0");
  gate.answer({ type: "error", code: "store_unavailable", message: "" });
  await expect(page.locator(".notice")).toContainText("The server could not save that");
  await expectBoards([page], before);
  await expect(headline(page)).toHaveText("Your turn");
});

test("a move that another device overtakes gives way to that one, and the page says so", async ({
  server,
  visitor,
}) => {
  const [room, page] = [await table(server), await visitor()];
  const gate = await seatBehindGate(page, server, room);
  await pit(page, "south", 0).click();
  await seedsIn(page, "south", 0).toHaveAttribute("data-seeds", "0");
  const state = await room.south.move(5);
  gate.release();
  await expect(page.locator(".prompt")).toContainText("Your move was not played");
  await expectBoards([page], state);
});

test("an offer that crosses a move is shown, and a flag that falls first takes the move back", async ({
  server,
  visitor,
}) => {
  const [room, page] = [await table(server, { clock: { minutes: 0.05 } }), await visitor()];
  const gate = await seatBehindGate(page, server, room);
  await room.south.move(0);
  await room.north.move(0);
  await expect(pit(page, "south", 1)).toBeEnabled();
  await pit(page, "south", 1).press("Enter");
  await seedsIn(page, "south", 1).toHaveAttribute("data-seeds", "0");
  await room.north.say({ type: "offer", kind: "draw" });
  await expect(page.locator(".prompt")).toContainText("draw");
  await expect(headline(page)).toContainText("time");
  gate.release();
  const state = await server.state(room.id);
  expect([state.ply, state.result]).toEqual([2, { winner: "north", reason: "time" }]);
  await expectBoards([page], state);
});

test("a move that was sown when the connection dropped is sent again, and counts once", async ({ server, visitor }) => {
  const [room, page] = [await table(server), await visitor()];
  const gate = await seatBehindGate(page, server, room);
  await pit(page, "south", 0).click();
  await seedsIn(page, "south", 0).toHaveAttribute("data-seeds", "0");
  const sown = await shownBoard(page);
  gate.isHeld = false;
  await gate.drop();
  await expect(headline(page)).toHaveText("Your opponent's turn");
  expect(await server.state(room.id)).toMatchObject({ ply: 1, board: sown });
  await expect(page.locator(".prompt")).not.toContainText("was not played");
});

for (const [meanwhile, plies] of [
  [undefined, 1],
  [{ type: "move", pit: 5 }, 1],
  [{ type: "offer", kind: "draw" }, 0],
]) {
  test(`a move that a closed tab never sent is dealt with at the next visit, after ${meanwhile?.type ?? "nothing"}`, async ({
    server,
    visitor,
  }) => {
    const [room, page] = [await table(server), await visitor()];
    await seatBehindGate(page, server, room);
    await pit(page, "south", 0).click();
    await expect.poll(() => keptValue(page, `unsent.${room.id}`)).toEqual({ type: "move", pit: 0, turn_id: 0 });
    const again = await page.context().newPage();
    await page.close();
    if (meanwhile) await room[meanwhile.type === "move" ? "south" : "north"].say(meanwhile);
    await again.goto(room.url);
    await expect.poll(() => keptValue(again, `unsent.${room.id}`)).toBeNull();
    await expect(headline(again)).toHaveText(plies ? "Your opponent's turn" : "Your turn");
    await expect(again.locator("[data-sending]")).toHaveCount(0);
    const last_move = plies ? { pit: meanwhile?.pit ?? 0 } : null;
    expect(await server.state(room.id)).toMatchObject({ ply: plies, last_move });
  });
}

test("a move that a closed tab never sent goes out though the welcome beats the script", async ({
  server,
  visitor,
}) => {
  const [room, page] = [await table(server), await visitor()];
  await seatBehindGate(page, server, room);
  await pit(page, "south", 0).click();
  await expect.poll(() => keptValue(page, `unsent.${room.id}`)).not.toBeNull();
  const again = await page.context().newPage();
  await page.close();
  await again.route("**/js/room.js", async (route) => {
    await again.waitForFunction(() => window.booted?.early.heard.length, null, { polling: 20 });
    await route.continue();
  });
  await again.goto(room.url);
  await expect.poll(() => server.state(room.id)).toMatchObject({ ply: 1, last_move: { pit: 0 } });
  await expect(headline(again)).toHaveText("Your opponent's turn");
});

test("a move that a closed tab never sent still answers an offer that was on show", async ({ server, visitor }) => {
  const [room, page] = [await table(server), await visitor()];
  await seatBehindGate(page, server, room);
  await room.north.say({ type: "offer", kind: "draw" });
  await expect(page.locator(".prompt")).toContainText("draw");
  await pit(page, "south", 0).click();
  await expect.poll(() => keptValue(page, `unsent.${room.id}`)).not.toBeNull();
  const again = await page.context().newPage();
  await page.close();
  const gate = await seatBehindGate(again, server, room);
  await expect(again.locator("[data-sending]")).toHaveCount(1);
  await expect.poll(() => gate.held).not.toEqual([]);
  gate.release();
  await expect.poll(() => server.state(room.id)).toMatchObject({ ply: 1, offer: null });
});

test("a swap and a claim are shown at once too", async ({ server, visitor }) => {
  const [pie, page] = [await table(server, { options: { pie: true } }), await visitor()];
  await pie.south.move(0);
  let gate = await seatBehindGate(page, server, pie, pie.north.token);
  await action(page, "swap").click();
  await seedsIn(page, "north", 0).toHaveAttribute("data-seeds", "0");
  gate.release();
  await expect(headline(page)).toHaveText("South's turn");
  await expectBoards([page], await server.state(pie.id));

  const pits = { south: [3, 0, 0, 1, 1, 1, 1], north: [1, 1, 1, 1, 1, 1, 1] };
  const position = { pits, stores: { south: 0, north: 0 }, turn: "north" };
  const fours = await table(server, { game: "pallankuzhi", options: { claim: "manual" }, position });
  expect((await fours.north.move(6)).claimable).toEqual([0]);
  const claimer = await visitor();
  gate = await seatBehindGate(claimer, server, fours);
  await action(claimer, "claim").click();
  await pit(claimer, "south", 0).press("Enter");
  await seedsIn(claimer, "south", 0).toHaveAttribute("data-seeds", "0");
  gate.release();
  await expect(headline(claimer)).toHaveText("Your turn");
  await expectBoards([claimer], await server.state(fours.id));
});

test("an error about another message leaves the move on its way", async ({ server, visitor }) => {
  const [room, page] = [await table(server), await visitor()];
  const gate = await seatBehindGate(page, server, room);
  await pit(page, "south", 0).click();
  await seedsIn(page, "south", 0).toHaveAttribute("data-seeds", "0");
  for (const code of ["stale_turn", "invalid_chat"]) gate.answer({ type: "error", code, message: "" });
  await expect(page.locator(".notice p")).toBeVisible();
  await expect(headline(page)).toHaveText("Sending your move…");
  await seedsIn(page, "south", 0).toHaveAttribute("data-seeds", "0");
});

test("a move on the last known board does not end an offer that the reader has not seen", async ({
  server,
  visitor,
}) => {
  const [room, page] = [await table(server), await visitor()];
  await room.south.move(0);
  await room.north.move(0);
  await page.goto(`${server.url}/r/${room.id}#seat=${room.token}`);
  await engineFetched(page);
  await page.goto("about:blank");
  await room.north.say({ type: "offer", kind: "takeback" });

  const sockets = [];
  await page.routeWebSocket(/\/ws$/, (socket) => {
    const held = [];
    socket.onMessage((message) => held.push(message));
    sockets.push(() => {
      const onward = socket.connectToServer();
      socket.onMessage((message) => onward.send(message));
      for (const message of held) onward.send(message);
    });
  });
  await page.goto(`${server.url}/r/${room.id}`);
  await expect(pit(page, "south", 1)).toBeEnabled();
  await pit(page, "south", 1).press("Enter");
  await expect(headline(page)).toHaveText("Sending your move…");
  sockets.pop()();
  await expect(page.locator('[data-prompt="offer"]')).toBeVisible();
  await expect(headline(page)).toHaveText("Your turn");
  const state = await server.state(room.id);
  expect([state.ply, state.offer?.kind]).toEqual([2, "takeback"]);
  await expectBoards([page], state);
});
