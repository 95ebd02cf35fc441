// Keeps the site cached, and lets a newer build take the page's place at a moment when nothing is lost by that.

import { keepInTab, readFromTab } from "../kept/tab.ts";
import { pause, retryDelay } from "../net/retry.ts";
import { hearOfBuild, NEWER_BUILD, served } from "../net/site.ts";
import { registration } from "./alerts.ts";
import type { ShellStore } from "./context.ts";

/** For this long the reader must have left the page alone. */
const QUIET_MS = 1500;
const POLL_MS = 200;
/** The pauses between them double from a second. A browser that has no room for the cache never succeeds. */
const MOST_TRIES_TO_CACHE = 10;

/** The last build that the service worker is known to have cached whole. */
let cached = served("cached") && served("build");

/** Until the newer build's service worker is in charge, a reload would only bring this build again. */
async function updateWorker(): Promise<void> {
  const worker = await registration();
  await worker?.update();
  while (worker?.installing || worker?.waiting) await pause(POLL_MS);
}

/** The worker goes on from where it was cut short, and speaks once it has cached this build. */
async function askToCache(build: string): Promise<void> {
  const worker = await registration();
  // In Chromium, a message to a worker that is being replaced can make the next page hang.
  if (cached !== build && !worker?.installing && !worker?.waiting) worker?.active?.postMessage(build);
}

function followCache(store: ShellStore): void {
  if (!navigator.serviceWorker) return;
  navigator.serviceWorker.onmessage = ({ data }) => {
    cached = data.build;
    hearOfBuild(cached);
  };
  const wanted = (): string => store.state.newerBuild ?? served("build");
  store.watch(wanted, async (build, signal) => {
    for (let tries = 0; tries < MOST_TRIES_TO_CACHE && cached !== build && !signal.aborted; tries++) {
      if (build !== served("build")) await updateWorker().catch(() => {});
      await askToCache(build);
      await pause(1000 * 2 ** tries);
    }
  });
  // An installed app may go for weeks without opening a page.
  const look = (): unknown => document.hidden || updateWorker().then(() => askToCache(wanted()), console.warn);
  addEventListener("online", look);
  document.addEventListener("visibilitychange", look);
}

/** The build that a reload would fetch from the server, if that can be reached. */
async function buildOnServer(): Promise<string | undefined> {
  await updateWorker();
  return (await (await fetch(location.href, { cache: "no-store" })).text()).match(/data-build="(\w+)"/)?.[1];
}

/** Gives a test of whether the reader has left the page alone, with nothing filled in that is not yet sent. */
function followReader(): () => boolean {
  const edited = new WeakSet<EventTarget>();
  let touchedAt = -Infinity;
  const on = (type: string, listener: (event: Event) => void): void =>
    addEventListener(type, listener, { capture: true, passive: true });
  for (const type of ["pointerdown", "pointerup", "keydown", "wheel"]) {
    on(type, ({ timeStamp }) => {
      touchedAt = timeStamp;
    });
  }
  on("input", ({ target }) => target && edited.add(target));
  on("submit", ({ target }) => {
    for (const field of (target as HTMLFormElement).elements) edited.delete(field);
  });
  return () =>
    performance.now() - touchedAt > QUIET_MS &&
    ![...document.querySelectorAll<HTMLInputElement>("main :enabled")].some((one) => edited.has(one) && one.value);
}

/** `isBusy` says whether the page is in the middle of something that a reload would end. */
export function followUpgrades(store: ShellStore, isBusy: () => boolean): void {
  const hearOf = (build: string): void =>
    store.dispatch({ type: "facts", facts: { newerBuild: build === served("build") ? null : build } });
  addEventListener(NEWER_BUILD, (event) => hearOf((event as CustomEvent).detail));
  followCache(store);

  const isLeftAlone = followReader();
  store.watch(
    ({ newerBuild, sheets, making }) => sheets.length === 0 && !making && !isBusy() && newerBuild,
    async (build, signal) => {
      for (let failures = 0; !signal.aborted; ) {
        // A sheet that has just closed is still stepping back in the history.
        await pause(POLL_MS);
        // Only once from each, so that a cache which holds on to the old page cannot cause a loop.
        const reason = `${build} ${cached === build ? "cache" : "server"}`;
        if (!isLeftAlone() || reason === readFromTab("reloaded_for")) continue;
        const next = cached === build ? build : await buildOnServer().catch(() => undefined);
        if (!next) await pause(retryDelay(failures++));
        else if (next !== build) hearOf(next);
        else if (isLeftAlone() && !signal.aborted) {
          keepInTab("reloaded_for", reason);
          return location.reload();
        }
      }
    },
  );
}
