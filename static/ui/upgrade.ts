// Lets a newer build take the page's place, at a moment when nothing is lost by that.

import { keepInTab, readFromTab } from "../kept/tab.ts";
import { pause } from "../net/retry.ts";
import { NEWER_BUILD, served } from "../net/site.ts";
import { registration } from "./alerts.ts";
import type { ShellStore } from "./context.ts";

/** For this long the reader must have left the page alone. */
const QUIET_MS = 1500;
const INSTALL_POLL_MS = 200;

/** Until the newer build's service worker is in charge, a reload would only bring this build again. */
async function updateWorker(): Promise<void> {
  const worker = await registration();
  await worker?.update();
  while (worker?.installing || worker?.waiting) await pause(INSTALL_POLL_MS);
}

function isTyping(): boolean {
  const fields = document.querySelectorAll<HTMLInputElement>("main input, main textarea");
  return [...fields].some((field) => field.value !== field.defaultValue && field.matches(".chat *, :focus"));
}

/** `isBusy` says whether the page is in the middle of something that a reload would end. */
export function followUpgrades(store: ShellStore, isBusy: () => boolean): void {
  const hearOf = (newerBuild: string): void => {
    // Only once for each, so that a cache which holds on to the old page cannot cause a loop.
    if (newerBuild === served("build") || newerBuild === readFromTab("reloaded_for")) return;
    store.dispatch({ type: "facts", facts: { newerBuild } });
  };
  addEventListener(NEWER_BUILD, (event) =>
    updateWorker().then(() => hearOf((event as CustomEvent).detail), console.warn),
  );
  // The worker speaks once it has cached its build.
  if (navigator.serviceWorker) navigator.serviceWorker.onmessage = ({ data }) => hearOf(data.build);
  // An installed app may go for weeks without opening a page.
  const look = (): unknown => document.hidden || updateWorker().catch(() => {});
  addEventListener("online", look);
  document.addEventListener("visibilitychange", look);

  let touchedAt = -Infinity;
  for (const type of ["pointerdown", "pointerup", "keydown", "wheel"]) {
    const note = (): void => {
      touchedAt = performance.now();
    };
    addEventListener(type, note, { capture: true, passive: true });
  }
  store.watch(
    ({ newerBuild, sheets, making }) => sheets.length === 0 && making !== "busy" && !isBusy() && newerBuild,
    async (build, signal) => {
      // A sheet that has just closed is still stepping back in the history.
      do await pause(INSTALL_POLL_MS);
      while (!signal.aborted && (performance.now() - touchedAt < QUIET_MS || isTyping()));
      if (signal.aborted) return;
      keepInTab("reloaded_for", build);
      location.reload();
    },
  );
}
