// Back closes what is open before it leaves the page. While anything is, the history has one entry more.

import { find } from "../kept/entries.ts";
import { allKept, isAllStored } from "../kept/keeper.ts";
import { keptInTab } from "../kept/tab.ts";
import { siteUrl } from "../net/site.ts";
import type { Store } from "./store.ts";

let hasOpen = (): boolean => false;
let isOnExtraEntry = false;
/** Whether the page's own step back is on its way. It would undo going elsewhere. */
let isSteppingBack = false;
/** What is to be done once the extra entry is gone. */
let departure: (() => void) | null = null;
let hasDeparted = false;

function settle(): void {
  if (isSteppingBack || hasDeparted) return;
  const needsEntry = hasOpen() && !departure;
  if (needsEntry && !isOnExtraEntry) {
    history.pushState({ ...history.state, extra: true }, "");
    isOnExtraEntry = true;
  } else if (!needsEntry && isOnExtraEntry) {
    isSteppingBack = true;
    history.back();
  } else if (departure) {
    hasDeparted = true;
    departure();
  }
}

/** `closing` gives the event that closes the topmost thing, if anything is open. Escape closes it too. */
export function followBack<State, Event>(store: Store<State, Event>, closing: (state: State) => Event | null): void {
  const close = (): void => {
    const event = closing(store.state);
    if (event) store.dispatch(event);
  };
  hasOpen = () => closing(store.state) !== null;
  store.listen(() => {
    if (hasOpen() === isOnExtraEntry) return;
    // One thing often gives way to another, which can have its entry.
    if (isOnExtraEntry) setTimeout(settle);
    else settle();
  });
  addEventListener("popstate", () => {
    const [wasOnExtraEntry, wasOwnStep] = [isOnExtraEntry, isSteppingBack];
    if (wasOnExtraEntry) history.replaceState({ ...history.state, ...keptInTab, extra: false }, "");
    isOnExtraEntry = Boolean(history.state?.extra);
    isSteppingBack = false;
    if (wasOnExtraEntry && !wasOwnStep) close();
    settle();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing || event.defaultPrevented || !hasOpen()) return;
    event.preventDefault();
    close();
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) [departure, hasDeparted] = [null, false];
  });
  // A reload closes everything, but keeps the entry.
  isOnExtraEntry = Boolean(history.state?.extra);
  if (isOnExtraEntry) Object.assign(keptInTab, history.state, { ...keptInTab });
  settle();
}

interface Way {
  /** Whether Back should pass over this page. */
  replace?: boolean;
  /** Such as `{seat: token}`. Where storage is blocked they travel in the fragment, which no server sees. */
  tokens?: Record<string, string>;
}

/** Goes to a path from the site's root, and leaves nothing open behind. */
export function goTo(path: string, { replace = false, tokens }: Way = {}): void {
  const url = new URL(siteUrl(path));
  const language = find(allKept(), "setting", "language");
  if (tokens && !isAllStored()) url.hash = `${new URLSearchParams({ ...tokens, ...(language && { language }) })}`;
  departure = () => {
    // With only a new fragment, the page stays.
    if (url.hash && url.href.split("#")[0] === location.href.split("#")[0]) [departure, hasDeparted] = [null, false];
    location[replace ? "replace" : "assign"](url);
  };
  hasDeparted = false;
  settle();
}
