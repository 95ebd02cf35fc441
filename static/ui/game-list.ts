import { ask } from "../net/ask.ts";
import type { Game, GameList } from "../net/protocol.d.ts";
import { persist } from "../net/retry.ts";
import type { Store } from "./store.ts";

type GamesStore = Pick<
  Store<{ games: Game[] | null; sheets: { kind: string }[] }, { type: "games"; games: Game[] }>,
  "watch" | "dispatch"
>;

/** Fetches the games and their options once a sheet of this kind is open, in which one is chosen. */
export function followGameList(store: GamesStore, sheet: string): void {
  store.watch(
    ({ games, sheets }) => !games && sheets.some(({ kind }) => kind === sheet),
    async (_, signal) =>
      store.dispatch({ type: "games", ...(await persist(() => ask<GameList>("games"), { signal })) }),
  );
}
