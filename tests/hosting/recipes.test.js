import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

test("Railway's Dockerfile is the usual one without its volume", () => {
  const { dockerfilePath } = JSON.parse(read("railway.json")).build;
  assert.equal(read(dockerfilePath).replace(/^#.*\n/, ""), read("Dockerfile").replace("VOLUME /data\n", ""));
});
