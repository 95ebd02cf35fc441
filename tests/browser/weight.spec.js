import { expect, sitButton, test } from "./fixtures.js";

test("a room's first load is at most 100 KB, in the heaviest language, all from one host", async ({
  server,
  visitor,
}) => {
  const { id } = await server.createRoom({ game: "pallankuzhi" });
  const page = await visitor({ locale: "ta", reducedMotion: "no-preference" });
  const requests = [];
  page.on("request", (request) => requests.push(request));
  await page.goto(`${server.url}/r/${id}`, { waitUntil: "networkidle" });
  await expect(sitButton(page)).toBeVisible();

  expect(requests.map((request) => request.url()).filter((url) => !url.startsWith(server.url))).toEqual([]);
  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  const bytes = sizes.reduce((sum, size) => sum + size.responseHeadersSize + size.responseBodySize, 0);
  console.log(`${bytes} bytes in ${requests.length} requests`);
  expect(bytes).toBeLessThanOrEqual(100_000);
});
