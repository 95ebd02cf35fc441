import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { list, read } from "../support/repository.js";
import { scratch } from "../support/scratch.js";

test("Railway's Dockerfile is the usual one without its volume", () => {
  const [, dockerfilePath] = read("docs/first-server.md").match(/RAILWAY_DOCKERFILE_PATH=\/(\S+)/);
  assert.equal(read(dockerfilePath).replace(/^#.*\n/, ""), read("Dockerfile").replace("VOLUME /data\n", ""));
});

test("a release fails on a machine that can build nothing", (t) => {
  const file = scratch(t);
  mkdirSync(file("scripts"));
  writeFileSync(file("scripts/release"), read("scripts/release"));
  // It has buildah, and a Rust with no target.
  for (const name of ["buildah", "rustc"]) writeFileSync(file(name), "#!/bin/sh\n", { mode: 0o755 });
  const env = { PATH: `${file("")}:${process.env.PATH}` };
  const { status, stderr } = spawnSync("bash", [file("scripts/release")], { env, encoding: "utf8" });
  assert.match(stderr, /nothing can be built/);
  assert.deepEqual([status, existsSync(file("target"))], [1, false]);
});

test("the image's builder is given every file that the sources include", () => {
  const given = read(".dockerignore").match(/(?<=^!).*/gm);
  const included = ["core/src", "table/src", "server"]
    .flatMap((root) => list(root).map((name) => join(root, name)))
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
