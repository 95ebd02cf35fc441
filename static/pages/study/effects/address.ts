// The address follows the board, so that a reload and Back both keep the place, and the board follows the address.

import { opposite } from "../../../board/position.ts";
import { find, type Kept, listOf } from "../../../kept/entries.ts";
import { keepInTab, keptInTab } from "../../../kept/tab.ts";
import { readLink, studyOf, withLines } from "../../../moves/link.ts";
import { asRequested, pathTo } from "../../../moves/tree.ts";
import { faultOf } from "../../../net/api.ts";
import type { Game, GameList, NumberedList, State } from "../../../net/protocol.d.ts";
import { pause } from "../../../net/retry.ts";
import { startAnalysis } from "../state/analysis.ts";
import { startEditor } from "../state/editor.ts";
import type { Analysis, Screen, StudyStore } from "../state/page.ts";
import { addressOf } from "../state/reduce.ts";
import { type Ask, askerFor } from "./ask.ts";

/** Safari allows 100 changes of address in 30 seconds, which a held key would use up. A few may come at once. */
const GAP_MS = 400;
const BURST_MS = 12 * GAP_MS;
const POLL_MS = 50;
const LIVE_CHECK_MS = 5000;

interface Opening {
  fragment: string;
  link: URLSearchParams;
  games: Game[];
  kept: Kept;
  ask: Ask;
}

async function openRoom(id: string, opening: Opening): Promise<Screen> {
  const { fragment, link, games, kept, ask } = opening;
  // A game that this browser saw to its end needs no network.
  const last = listOf(kept, "board").find(({ value }) => value.watch_id === id)?.value;
  const keptList = last && find(kept, "moves", `${id}.${link.get("n")}`);
  const state = last && keptList ? last : await ask<State>(`rooms/${encodeURIComponent(id)}`);
  const { watch_id: watchId, game_number, mode, status, strength, maker, names } = state;
  const number = Number(link.get("n")) || game_number;
  if (mode === "online" && status !== "finished" && number === game_number) return { kind: "live", fragment, watchId };
  const room = { id: watchId, number };
  const players = {
    seats: listOf(kept, "seat").find(({ value }) => value.watch_id === watchId)?.value.seats ?? [],
    computer: strength ? { side: opposite(maker), strength } : null,
  };
  if (link.has("game")) return openGame(opening, room, players);
  const list = keptList ?? (await ask<NumberedList>(`rooms/${watchId}/moves?game_number=${number}`));
  const game = games.find(({ name }) => name === list.game) ?? games[0];
  const study = { ...studyOf(game, { ...list, names }), room };
  return startAnalysis(withLines(study, link.get("lines") ?? ""), link, kept, players);
}

async function openGame(
  { fragment, link, games, kept, ask }: Opening,
  room?: Analysis["room"],
  players?: Analysis["players"],
): Promise<Screen> {
  const study = readLink(link, games);
  if (typeof study === "string") return { kind: "refused", fragment, why: study };
  if (link.has("edit")) return startEditor(study);
  const { tree } = study;
  try {
    await ask("play", { ...tree.start, moves: asRequested(tree, pathTo(tree, tree.length)), count: 0 });
  } catch (error) {
    const fault = faultOf(error);
    if (fault.flaw) return startEditor(study, fault);
    return { kind: "refused", fragment, why: fault.code === "bad_request" ? "unreadable" : fault };
  }
  return startAnalysis(withLines({ ...study, room }, link.get("lines") ?? ""), link, kept, players);
}

export function followAddress(store: StudyStore): void {
  addEventListener("hashchange", ({ newURL }) => store.dispatch({ type: "address", fragment: new URL(newURL).hash }));
  store.watch(
    ({ screen }) => screen.kind === "opening" && screen,
    async ({ fragment }, signal) => {
      const [ask, link] = [askerFor(store, signal), new URLSearchParams(fragment.slice(1))];
      const games = store.state.games ?? (await ask<GameList>("games")).games;
      const [opening, room] = [{ fragment, link, games, kept: store.state.kept, ask }, link.get("room")];
      const refused = (error: unknown): Screen => ({ kind: "refused", fragment, why: faultOf(error) });
      const screen = await (room ? openRoom(room, opening) : openGame(opening)).catch(refused);
      if (signal.aborted) return;
      store.dispatch({ type: "opened", games, screen });
      if (link.has("record")) store.dispatch({ type: "open", sheet: { kind: "record" } });
    },
  );

  store.watch(
    ({ screen, isVisible }) => isVisible && screen.kind === "live" && screen,
    async ({ fragment, watchId }, signal) => {
      const ask = askerFor(store, signal);
      while ((await ask<State>(`rooms/${watchId}`)).status !== "finished") await pause(LIVE_CHECK_MS);
      if (!signal.aborted) store.dispatch({ type: "address", fragment });
    },
  );

  let readyAt = -Infinity;
  store.watch(
    ({ screen, sheets }) => screen.kind !== "opening" && sheets.length === 0 && addressOf(screen),
    async (fragment, signal) => {
      // The entry of a sheet that has closed is about to go, and the address would go with it.
      while (!signal.aborted && (history.state?.extra || performance.now() < readyAt)) await pause(POLL_MS);
      if (signal.aborted) return;
      readyAt = Math.max(readyAt, performance.now() - BURST_MS) + GAP_MS;
      history.replaceState({ ...history.state, ...keptInTab }, "", fragment);
    },
  );
  store.watch(
    ({ doubts }) => doubts,
    (doubts) => keepInTab("doubts", JSON.stringify(doubts)),
  );
}
