// Runs a page: one state, drawn by one view, with the part that all pages share.

import { type ComponentType, type JSX, render } from "preact";
import { restore, startBackup } from "../kept/backup.ts";
import { allKept, keep, onKeptChange, openKeeper } from "../kept/keeper.ts";
import { dropFromTab, takeFromAddress } from "../kept/tab.ts";
import { startEngine } from "../net/engine.ts";
import { pause, persist } from "../net/retry.ts";
import { served } from "../net/site.ts";
import { fetchTexts, setTexts } from "../words/texts.ts";
import { alertSupport, followAlerts, startWorker } from "./alerts.ts";
import { followBack } from "./back.ts";
import { Call, followCalls } from "./call.tsx";
import { PageContext, type ShellStore } from "./context.ts";
import { deviceFacts, followDevice } from "./device.ts";
import { drawWith } from "./drawing.ts";
import { Masthead } from "./masthead.tsx";
import { followAddresses } from "./share.tsx";
import {
  idleShell,
  isShellSheet,
  languageOf,
  ownLanguage,
  reduceShell,
  type Shell,
  type ShellEvent,
  type ShellSheet,
  topSheet,
} from "./shell.ts";
import type { Sheets } from "./shell-sheets.tsx";
import { makeStore, type Store } from "./store.ts";
import { stopTapsFallingThrough } from "./taps.ts";
import { stopTypingFallingThrough } from "./typing.ts";
import { followUpgrades } from "./upgrade.ts";

/** `State` is the whole of a page's state, and `Event` all of its events, the shell's included. */
export interface Page<State extends Shell<Sheet>, Event, Sheet> {
  start(shell: Shell<Sheet>): State;
  /** It is pure, and gets the shell's events too, once they have changed the shell. */
  reduce?(state: State, event: Event, now: number): State;
  /** All that the page asks of the network and of the keeper. */
  effects?(store: Store<State, Event>): void;
  View: ComponentType;
  /** A page whose first view must be small can have them fetched: `when` it says so, or else once one is opened. */
  sheets: Sheets<Sheet> | { load(): Promise<Sheets<Sheet>>; when(state: State): boolean };
  /** Whether what a sheet is about still holds. If not, it closes. */
  holds?(state: State, sheet: Sheet): boolean;
  /** What Back and Escape do when no sheet is open. With nothing to do, Back leaves the page. */
  back?(state: State): Event | null;
  /** Null leaves the title as it is. */
  title(state: State): string | null;
  /** The game on show, whose own language the masthead offers. */
  game?(state: State): string | undefined;
  /** Whether the page needs the masthead's middle, so that the languages go into the settings. */
  isMastheadBare?(state: State): boolean;
  /** Whether a player may be called from here to the tournament that has this watch id. By default they may. */
  mayCall?(state: State, watchId?: string): boolean;
  /** Whether the first view is done and the reader may soon play, so that the engine and the cache should be fetched. */
  isSettled?(state: State): boolean;
  /** Whether it has less to show yet than the server has drawn in its place. */
  isLoading?(state: State): boolean;
  /** Whether it is in the middle of something that a reload would end. */
  isBusy?(state: State): boolean;
  /** A game that must be on the server, because a link to it is asked for. */
  sharedRoom?(state: State): string | undefined;
  /** Selectors for where the keyboard carries on from when what had the focus has gone, the best first. */
  focusAfterLoss?: string[];
}

/** How long texts are waited for when those of another language are at hand. */
const TEXTS_PATIENCE_MS = 2000;

/** Gives the language that it has loaded. With no network that may be the cached one, until the wanted one comes. */
async function loadTexts(wanted: string, booted: NonNullable<Window["booted"]>): Promise<string> {
  const [coming, cached] = [wanted === booted.language ? booted.texts : fetchTexts(wanted), served("cached")];
  const texts = await (cached && cached !== wanted ? Promise.race([coming, pause(TEXTS_PATIENCE_MS)]) : coming);
  const language = texts ? wanted : cached;
  setTexts(language, texts ?? (await fetchTexts(cached)));
  return language;
}

async function firstShell(booted: NonNullable<Window["booted"]>): Promise<Shell> {
  openKeeper();
  // Where storage is blocked, the reader's choice travels to a new room in the fragment.
  const carried = takeFromAddress("language", "\\w-");
  if (carried) {
    keep("setting", "language", carried);
    dropFromTab("language");
  }
  // A browser that seems new may only have been erased, and must not be shown as new for a moment.
  if (allKept().size === 0 && (await booted.cookies)) await restore();
  startBackup();
  const language = await loadTexts(languageOf({ kept: allKept() }), booted);
  const arrivalKey = takeFromAddress("games", "\\w");
  return idleShell({ ...deviceFacts(), kept: allKept(), language, alertSupport: alertSupport(), arrivalKey });
}

function followShell(store: ShellStore): void {
  onKeptChange((kept) => store.dispatch({ type: "facts", facts: { kept } }));
  store.watch(
    (state) => languageOf(state) !== state.language && languageOf(state),
    async (language, signal) => {
      const texts = await fetchTexts(language);
      if (signal.aborted) return;
      setTexts(language, texts);
      store.dispatch({ type: "facts", facts: { language } });
    },
  );
  for (const follow of [followDevice, followAlerts, followAddresses]) follow(store);
  addEventListener("hashchange", () => {
    if (!location.hash.includes("games=")) return;
    store.dispatch({ type: "facts", facts: { arrivalKey: takeFromAddress("games", "\\w") } });
  });
  stopTapsFallingThrough();
  stopTypingFallingThrough();
}

function rescueFocus(lost: Element | null, selectors: string[]): void {
  const hasGone = lost && lost !== document.body && lost.getClientRects().length === 0;
  if (!hasGone || document.activeElement !== document.body) return;
  const places = document.querySelector("dialog[open]") ? ["dialog[open] button"] : selectors;
  const [next] = places.flatMap((selector) => document.querySelector<HTMLElement>(selector) ?? []);
  next?.focus({ preventScroll: true });
}

/** It does nothing in a browser that is too old. */
export async function startPage<State extends Shell<Sheet>, Event, Sheet extends { kind: string }>(
  page: Page<State, Event | ShellEvent<Sheet>, Sheet>,
): Promise<void> {
  if (!window.booted) return;
  type AnyEvent = Event | ShellEvent<Sheet>;
  const store = makeStore(page.start(await firstShell(window.booted)), (before: State, event: AnyEvent, now) => {
    const changed = { ...before, ...reduceShell(before, event as ShellEvent<Sheet>) };
    const state = page.reduce?.(changed, event, now) ?? changed;
    const holds = (sheet: ShellSheet | Sheet): boolean => isShellSheet(sheet) || (page.holds?.(state, sheet) ?? true);
    return state.sheets.every(holds) ? state : { ...state, sheets: state.sheets.filter(holds) };
  });

  let sheets: Sheets<Sheet> | undefined;
  function Whole({ state }: { state: State }): JSX.Element {
    const [sheet, isBare] = [topSheet(state), page.isMastheadBare?.(state) ?? false];
    return (
      <PageContext.Provider value={[state, store.dispatch]}>
        <Masthead game={page.game?.(state)} isBare={isBare} />
        <main class={served("page")}>
          {!sheet && <Call />}
          <page.View />
        </main>
        {sheet && sheets && <sheets.View key={sheet.kind} sheet={sheet} isMastheadBare={isBare} />}
      </PageContext.Provider>
    );
  }

  let drawn: State | undefined;
  function draw(): void {
    if (drawn === store.state || (!drawn && page.isLoading?.(store.state))) return;
    if (!drawn) document.body.textContent = "";
    drawn = store.state;
    const focused = document.activeElement;
    if (document.documentElement.lang !== drawn.language) document.documentElement.lang = drawn.language;
    render(<Whole state={drawn} />, document.body);
    const title = page.title(drawn);
    if (title !== null && title !== document.title) document.title = title;
    if (focused !== document.activeElement) rescueFocus(focused, page.focusAfterLoss ?? []);
  }

  const shell = store as unknown as ShellStore;
  followBack(store, (state) => (topSheet(state) ? { type: "close" as const } : (page.back?.(state) ?? null)));
  store.listen(drawWith(draw));
  followShell(shell);
  followCalls(shell, (watchId) => page.mayCall?.(store.state, watchId) ?? true);
  followUpgrades(shell, () => page.isBusy?.(store.state) ?? false);
  function addSheets(loaded: Sheets<Sheet>): void {
    sheets = loaded;
    sheets.follow(shell, () => page.sharedRoom?.(store.state));
    store.dispatch({ type: "facts", facts: { hasSheets: true } });
  }
  const given = page.sheets;
  if ("View" in given) addSheets(given);
  else {
    store.watch(
      (state) => !sheets && Boolean(given.when(state) || topSheet(state) || state.arrivalKey),
      async (_, signal) => addSheets(await persist(given.load, { signal })),
    );
  }
  page.effects?.(store);
  store.watch(
    (state) => page.isSettled?.(state) && state.language,
    (_, signal) => Promise.all([startWorker(ownLanguage(store.state)), persist(startEngine, { signal })]),
  );
  draw();
}
