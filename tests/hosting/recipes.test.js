import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

test("Railway's Dockerfile is the usual one without its volume", () => {
  const { dockerfilePath } = JSON.parse(read("railway.json")).build;
  assert.equal(read(dockerfilePath).replace(/^#.*\n/, ""), read("Dockerfile").replace("VOLUME /data\n", ""));
});

test("the image's builder is given every file that the sources include", () => {
  const given = read(".dockerignore").match(/(?<=^!).*/gm);
  const included = ["core/src", "server"]
    .flatMap((root) =>
      readdirSync(new URL(`../../${root}`, import.meta.url), { recursive: true }).map((name) => join(root, name)),
    )
    .filter((path) => path.endsWith(".rs"))
    .flatMap((path) =>
      Array.from(read(path).matchAll(/include_(?:str|bytes)!\(\s*"(.+?)"/g), ([, name]) => join(dirname(path), name)),
    );
  assert.ok(included.includes("core/data/puzzles.tsv"));
  assert.deepEqual(
    included.filter((path) => !given.some((folder) => path.startsWith(folder))),
    [],
  );
});
