import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

export function findChromium({ whole = false } = {}) {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  // The shell makes no window for each visitor, and so runs the tests in two thirds of the time.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"].slice(whole ? 1 : 0);
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error("No Chromium on PATH. Install it, or set CHROMIUM to its path.");
  return found;
}

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.js",
  workers: 2,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    launchOptions: {
      executablePath: findChromium(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        // Browsers treat localhost as secure, which hides what plain http lacks. This name does not.
        "--host-resolver-rules=MAP siembra.test 127.0.0.1",
        "--no-proxy-server",
      ],
    },
  },
});
