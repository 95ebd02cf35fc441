// Calls a tournament's player to their game from any other page. It asks rather than takes them there, because they
// may be in the middle of another game, with a clock of its own.

import type { JSX } from "preact";
import { entriesOf, find } from "../kept/entries.ts";
import { allKept, keep } from "../kept/keeper.ts";
import { isOutdated } from "../kept/places.ts";
import { Connection } from "../net/connection.ts";
import { dueGame, isOverFor } from "../net/pairings.ts";
import type { TournamentMessage } from "../net/protocol.d.ts";
import { findLatest } from "../net/season.ts";
import { roomIdHere } from "../net/site.ts";
import { t } from "../words/texts.ts";
import { goTo } from "./back.ts";
import { type ShellStore, useShell } from "./context.ts";
import { Button, Tool } from "./controls.tsx";
import type { Shell } from "./shell.ts";
import { useShield } from "./taps.ts";

/** Many a tournament is abandoned, and never ends. Opening its page starts this time afresh. */
const LISTENING_MS = 24 * 3_600_000;
/** For how long a tournament that is over is asked whether it has a next. */
const ASKING_MS = 31 * LISTENING_MS;

function listen({ dispatch }: ShellStore, id: string, token: string, signal: AbortSignal): void {
  let player: number | null = null;
  let called: string | null | undefined;
  const call = (game?: string | null): void => {
    // Only news is told, so that a call which was put away stays away.
    if (game !== called) dispatch({ type: "facts", facts: { call: game ? { id, game } : null } });
    called = game;
  };
  const retire = (): void => keep("player", id, { ...find(allKept(), "player", id), token, isOver: true });
  const connection = new Connection<TournamentMessage>(`tournaments/${id}`, {
    tokens: () => [token],
    greeting: () => ({ passive: true }),
    onMessage(message) {
      if (message.type === "welcome") player = message.player;
      if (message.type === "relinked") player = null;
      if (!("state" in message)) return;
      call(dueGame(message.state, player)?.watch_id);
      if (isOverFor(message.state, player)) retire();
    },
    onLost() {},
    onFault: (code) => code === "room_not_found" && retire(),
  });
  signal.addEventListener("abort", () => {
    connection.close();
    call();
  });
}

/** It holds one socket at most, and only in a tab that is on show. Whoever looks at none gets an alert instead. */
export function followCalls(store: ShellStore, mayCall: (watchId?: string) => boolean): void {
  const latestPlace = ({ kept, now }: Pick<Shell, "kept" | "now">): [id: string, token: string] | undefined => {
    const place = entriesOf(kept, "player").find(
      ({ time, value }) => value && !value.isOver && now - time < LISTENING_MS && mayCall(value.watch_id),
    );
    return place?.value ? [place.id, place.value.token] : undefined;
  };
  store.watch(
    (state) => state.isVisible && latestPlace(state),
    ([id, token], signal) => listen(store, id, token, signal),
  );
  // `now` moves once a minute, which also repeats a request that has failed.
  store.watch(
    ({ kept, now, isVisible }) => {
      const last = entriesOf(kept, "player").find(
        ({ time, value }) => value?.isOver && now - time < ASKING_MS && !isOutdated(kept, "player", value),
      );
      return isVisible && last && mayCall(last.value?.watch_id) && { id: last.id, now };
    },
    ({ id }) => findLatest(id).catch(() => {}),
  );
}

export function Call(): JSX.Element | null {
  const [{ call, kept }, dispatch] = useShell();
  const bar = useShield<HTMLDivElement>(call?.game);
  // The tournament may not yet have heard that the game on show has ended.
  if (!call || find(kept, "seat", roomIdHere())?.watch_id === call.game) return null;
  // The tournament's page opens the board, and is then where Back leads.
  const go = (): void => goTo(`t/${call.id}`, { tokens: { seat: find(kept, "player", call.id)?.token ?? "" } });
  const putAway = (): void => dispatch({ type: "facts", facts: { call: null } });
  return (
    <div class="call" role="alert" ref={bar}>
      <Button look="primary" action="call" onPress={go}>
        {t("call.go")}
      </Button>
      <Tool action="close-call" icon="close" label={t("sheet.close")} onPress={putAway} />
    </div>
  );
}
