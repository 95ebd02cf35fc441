// Asks of the server what the state calls for, and brings its answers back as events.

import { restore } from "../../../kept/backup.ts";
import { tokenToAskWith } from "../../../kept/seats.ts";
import { errorCode, request } from "../../../net/api.ts";
import { Connection } from "../../../net/connection.ts";
import type { JoinedPlayer, TournamentMessage, TournamentState } from "../../../net/protocol.d.ts";
import { pause, persist } from "../../../net/retry.ts";
import { hearOfBuild } from "../../../net/site.ts";
import { followGameList } from "../../../ui/game-list.ts";
import type { Store } from "../../../ui/store.ts";
import {
  type Deed,
  isKnown,
  keptToken,
  keyOf,
  memberOf,
  type Tournament,
  type TournamentEvent,
  tokensOf,
} from "../state/tournament.ts";

export type TournamentStore = Store<Tournament, TournamentEvent>;

/** Results come in bursts, and earlier rounds are fetched once for each. */
const BURST_MS = 250;

async function perform(store: TournamentStore, deed: Deed): Promise<Partial<JoinedPlayer>> {
  const { id } = store.state;
  const key = keyOf(store.state);
  const post = (route: string, body: object): Promise<Partial<JoinedPlayer>> =>
    request(`tournaments/${id}/${route}`, body);
  const ownToken = (): string => keptToken(store.state, "player") ?? tokenToAskWith(id);
  switch (deed.type) {
    case "join":
      // Someone whose place is only in a cookie must not join twice.
      await restore();
      return post("players", { name: deed.name, token: ownToken(), organiser: key });
    case "add":
      return post("players", { name: deed.name, token: deed.token, organiser: key });
    case "start":
      return post("rounds", { token: key, round: deed.round });
    case "leave":
      return post("changes", { token: ownToken(), change: { ...deed, type: "remove" } });
    case "leave_out":
      for (const player of deed.players)
        await post("changes", { token: key, change: { type: "remove", player, from_season: false } });
      return {};
    default:
      return post("changes", { token: key, change: deed });
  }
}

/** Learns whose place a link holds, on a socket of its own, so that the page stays the present player's. */
function judgeLink({ state, dispatch }: TournamentStore, token: string, signal: AbortSignal): void {
  const connection = new Connection<TournamentMessage>(`tournaments/${state.id}`, {
    tokens: () => [token],
    greeting: () => ({ passive: true }),
    onMessage: (message) => message.type === "welcome" && dispatch({ type: "link_judged", player: message.player }),
    onLost() {},
    onFault() {},
  });
  signal.addEventListener("abort", () => connection.close());
}

export function followLink(store: TournamentStore): void {
  const { dispatch } = store;
  const path = `tournaments/${store.state.id}`;
  let key: string | null = null;
  const connection = new Connection<TournamentMessage>(path, {
    tokens: () => tokensOf(store.state),
    greeting() {
      key = keyOf(store.state);
      return { organiser: key, passive: !store.state.isJustOpened };
    },
    onMessage: (message, trial) => dispatch({ ...message, trial, key }),
    onLost: () => dispatch({ type: "lost" }),
    onFault: (code) => dispatch({ type: "fault", code }),
  });

  // Tokens come from links, cookies and other tabs. And `performance.now()` may stand still while a phone sleeps.
  store.watch(
    (page) => page.isVisible && [tokensOf(page), keyOf(page)],
    // A link's token is gone from the state for a moment before the keeper has it.
    (_, signal) => queueMicrotask(() => signal.aborted || connection.greet()),
  );
  store.listen((event, _, { deed }) => {
    if (event.type === "welcome") hearOfBuild(event.build);
    // Joining may have worked though its answer was lost, and a refused token's place has gone to another device.
    if (event.type === "answered" && deed?.type === "join") connection.greet();
    if (event.type === "relinked" || (event.type === "fault" && event.code === "bad_token")) connection.greet();
  });
  store.watch(
    (page) => isKnown(page) && page.player && !page.isRemoved && !memberOf(page, page.player),
    () => connection.greet(),
  );
  store.watch(
    (page) => page.player && !page.linkedPlayer && page.given.seat !== tokensOf(page)[0] && page.given.seat,
    (token, signal) => judgeLink(store, token, signal),
  );

  followGameList(store, "next");

  // A deed is never repeated unasked: by then it may no longer be meant.
  store.watch(
    ({ deed }) => deed,
    (deed) =>
      perform(store, deed).then(
        (answer) => dispatch({ type: "answered", problem: null, player: answer?.player }),
        (error) => dispatch({ type: "answered", problem: errorCode(error) }),
      ),
  );

  store.watch(
    ({ sheets, state }) => sheets.some(({ kind }) => kind === "results") && state && state.round > 1 && state.version,
    async (_, signal) => {
      if (store.state.rounds.length > 0) await pause(BURST_MS);
      const { rounds } = await persist(() => request<TournamentState>(path), { signal });
      dispatch({ type: "rounds", rounds });
    },
  );
}
