import { choose, expect, openRoom, sitButton, test } from "./fixtures.js";

async function expectNoScrolling(page) {
  const overflow = () => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [scrollWidth - innerWidth, scrollHeight - innerHeight];
  };
  // The smallest screen shows an invitation without the board.
  const main = page.viewportSize().height < 340 && (await page.locator(".lobby").count()) ? ".lobby" : ".board";
  await expect(page.locator(main)).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(overflow)).toEqual([0, 0]);
  const small = () =>
    Array.from(document.querySelectorAll("body *"))
      .filter((one) => one.offsetParent && Array.from(one.childNodes).some((node) => node.nodeType === 3))
      .filter((one) => Number.parseFloat(getComputedStyle(one).fontSize) < (one.matches(":lang(ta)") ? 15 : 14))
      .map((one) => one.textContent);
  expect(await page.evaluate(small)).toEqual([]);
}

// Where there is room to spare, the longest language stands for all.
for (const [width, height, locales] of [
  [360, 640, ["es", "ta"]],
  [740, 360, ["es", "ta"]],
  [667, 375, ["ta"]],
  [640, 360, ["ta"]],
  [568, 320, ["es", "ta"]],
  [1366, 768, ["ta"]],
]) {
  for (const locale of locales) {
    test(`inviting, joining and playing need no scrolling at ${width}x${height} in ${locale}`, async ({
      server,
      visitor,
    }) => {
      const options = { viewport: { width, height }, locale };
      const [maker, guest] = [await visitor(options), await visitor(options)];
      const room = { game: "pallankuzhi", mode: "online", name: "Meenakshi Sundaram Annamalai", clock: { minutes: 5 } };
      const id = await openRoom(maker, server, room);
      await expect(maker.locator(".lobby .advice p")).toBeVisible();
      await expectNoScrolling(maker);
      await guest.goto(`${server.url}/r/${id}`);
      await expect(sitButton(guest)).toBeInViewport({ ratio: 1 });
      await expectNoScrolling(guest);
      await sitButton(guest).click();
      for (const page of [maker, guest]) {
        await expect(page.locator(".plate.far")).toBeVisible();
        await expectNoScrolling(page);
      }
      await choose(maker, "draw");
      for (const answer of await guest
        .locator('[data-prompt="offer"]')
        .waitFor()
        .then(() => guest.locator(".prompt .button").all())) {
        await expect(answer).toBeInViewport({ ratio: 1 });
      }
      await expectNoScrolling(guest);
    });
  }
}
