import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives paths in a folder that lasts as long as the test. */
export function scratch(test) {
  const folder = mkdtempSync(join(tmpdir(), "siembra-scratch-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return (name) => join(folder, name);
}
