// What the tests of replays, swaps and claims share.

import { audit, expect } from "./fixtures.js";

export const action = (page, name) => page.locator(`[data-action="${name}"]`);
export const story = (page) => page.locator(".story");

export async function openMoves(page) {
  await action(page, "moves").click();
  await page.locator(".move-list .move").first().waitFor();
}

/** The page fits the screen, and axe finds nothing. */
export async function expectSound(page) {
  await audit(page, page.url());
  const size = await page.locator("html").evaluate((root) => ({ width: root.scrollWidth, height: root.scrollHeight }));
  expect(size).toEqual(page.viewportSize());
}

/** A one-device room, and a second device at it that is no page. */
export async function remoteRoom(page, server, room = {}) {
  const { id, token } = await server.createRoom({ game: "kalah", mode: "local", first: "south", ...room });
  const remote = await page.context().newPage();
  await remote.goto(`${server.url}/api/games`);
  await page.bringToFront();
  /** Resolves to the state that a message leads to. */
  const send = (message) =>
    remote.evaluate(
      ([url, hello, message]) =>
        new Promise((resolve, reject) => {
          const socket = new WebSocket(url);
          socket.onopen = () => socket.send(JSON.stringify(hello));
          socket.onmessage = ({ data }) => {
            const { type, state, code } = JSON.parse(data);
            const move = { type: "move", turn_id: state?.turn_id, pit: state?.legal.at(message) };
            if (type === "welcome") socket.send(JSON.stringify(typeof message === "number" ? move : message));
            if (type === "error") reject(new Error(code));
            if (type !== "update") return;
            socket.close();
            resolve(state);
          };
        }),
      [`ws://127.0.0.1:${server.port}/api/rooms/${id}/ws`, { type: "hello", token }, message],
    );
  const url = `${server.url}/r/${id}`;
  await page.goto(`${url}#seat=${token}`);
  await page.locator('.table[aria-busy="false"]').waitFor();
  return { id, url, send, move: (choice = 0) => send(choice) };
}
