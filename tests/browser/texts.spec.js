import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const keys = Object.keys(JSON.parse(read("static/lang/en.json")));

/** The names in the first column of each table in the API's manual that has this heading. */
function documented(heading) {
  const tables = read("docs/api.md")
    .split("\n\n")
    .filter((block) => block.startsWith(`| ${heading} |`));
  const names = Array.from(tables.join("\n").matchAll(/^\| `(\w+)` \|/gm), (match) => match[1]);
  expect(names).not.toEqual([]);
  return names;
}

test("every documented error and note has a text", () => {
  // The page takes a stale move in silence: the board shows what happened instead.
  const codes = documented("Code").filter((code) => code !== "stale_turn");
  expect(codes.filter((code) => !keys.includes(`error.${code}`))).toEqual([]);
  const told = (kind) => keys.includes(`note.${kind}`) || keys.includes(`note.${kind}.they`);
  expect(documented("Note").filter((kind) => !told(kind))).toEqual([]);
});

test("every game and option that the server offers has a text", async ({ server, visitor }) => {
  const page = await visitor();
  await page.goto(server.url);
  await expect(page.locator("[data-game]").first()).toBeVisible();
  // A missing text shows as its key.
  expect(await page.locator("main").textContent()).not.toMatch(/(game|option|home)\.[a-z_]+/);
});
