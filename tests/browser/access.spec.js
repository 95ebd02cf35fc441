import { audit, openRoom, PHONE, pit, press, sitButton, test } from "./fixtures.js";

const LAST_MOVE = {
  pits: { south: [0, 0, 0, 0, 0, 1], north: [0, 3, 0, 0, 0, 0] },
  stores: { south: 24, north: 20 },
  turn: "south",
};

const CLOSED_PITS = {
  pits: { south: [4, 4, 4, 4, 4, 4, 4], north: [4, 4, 4, 0, 0, 0, 0] },
  stores: { south: 14, north: 2 },
  turn: "south",
  open: { south: 7, north: 3 },
  round: 2,
};

for (const [colorScheme, viewport] of [
  ["light", PHONE],
  ["dark", { width: 1280, height: 800 }],
]) {
  test(`axe finds nothing outside a room in the ${colorScheme} theme`, async ({ server, visitor }) => {
    const page = await visitor({ colorScheme, viewport });
    await openRoom(page, server);
    await page.goto(server.url);
    const choose = page.locator('[data-choose="congkak"]');
    await choose.waitFor();
    await audit(page, "home");
    await choose.click();
    await page.getByRole("dialog").locator("summary").click();
    await audit(page, "options");
    for (const path of ["rules/pallankuzhi", "strategy/kalah", `r/${"0".repeat(32)}`]) {
      await page.goto(`${server.url}/${path}`, { waitUntil: "networkidle" });
      await audit(page, path);
    }
  });

  test(`axe finds nothing in a room in the ${colorScheme} theme`, async ({ server, visitor }) => {
    const [maker, guest] = [await visitor({ colorScheme, viewport }), await visitor({ colorScheme, viewport })];
    const id = await openRoom(maker, server, { game: "pallankuzhi", mode: "online", position: CLOSED_PITS });
    await audit(maker, "waiting");
    await guest.goto(`${server.url}/r/${id}`);
    await sitButton(guest).waitFor();
    await audit(guest, "invited");
    await sitButton(guest).click();
    await maker.locator('button[data-pit][aria-disabled="false"]').first().waitFor();
    await audit(maker, "playing");
    await press(maker, "Settings");
    await audit(maker, "settings");

    await openRoom(maker, server, { position: LAST_MOVE });
    await pit(maker, "south", 5).click();
    await maker.locator('[data-status="finished"]').waitFor();
    await audit(maker, "finished");
    await maker.getByRole("link", { name: "Review" }).click();
    await maker.locator("[data-at]").waitFor();
    await audit(maker, "review");
  });
}
