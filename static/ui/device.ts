// What the state knows of the device: the time, the screen, and whether anyone is looking.

import { chosen } from "../kept/settings.ts";
import type { ShellStore } from "./context.ts";
import type { Shell } from "./shell.ts";
import { applyTheme, darkDevice } from "./theme.ts";

const MINUTE_MS = 60_000;

/** As in room.css. */
const wideScreen = (): MediaQueryList => matchMedia("(min-width: 60rem) and (min-height: 34rem)");

export function deviceFacts(): Pick<Shell, "now" | "isVisible" | "isWide" | "isFullScreen"> {
  return {
    now: Math.floor(Date.now() / MINUTE_MS) * MINUTE_MS,
    isVisible: !document.hidden,
    isWide: wideScreen().matches,
    isFullScreen: Boolean(document.fullscreenElement),
  };
}

export function followDevice(store: ShellStore): void {
  const update = (): void => store.dispatch({ type: "facts", facts: deviceFacts() });
  const tick = (): void => {
    update();
    setTimeout(tick, MINUTE_MS - (Date.now() % MINUTE_MS));
  };
  tick();
  for (const type of ["visibilitychange", "fullscreenchange"]) document.addEventListener(type, update);
  wideScreen().addEventListener("change", update);
  addEventListener("pageshow", ({ persisted }) => {
    // Back has brought the page again, just as it was when it made a room.
    if (!persisted) return;
    store.dispatch({ type: "close_all" });
    store.dispatch({ type: "facts", facts: { ...deviceFacts(), making: null, unmade: null } });
  });
  store.watch(({ kept }) => chosen(kept, "theme"), applyTheme);
  darkDevice().addEventListener("change", () => applyTheme(chosen(store.state.kept, "theme")));
}
