// A move is sown at the tap, so it looks played. If the page closes before the server has it, the next visit sends it.

import { find } from "../../../kept/entries.ts";
import { allKept, keep } from "../../../kept/keeper.ts";
import { pause } from "../../../net/retry.ts";
import { isSending } from "../state/heard.ts";
import { isOffered } from "../state/looks.ts";
import { isKnown } from "../state/room.ts";
import type { RoomStore } from "./link.ts";

/** Most moves are answered by then, and need no writing down. */
const PATIENCE_MS = 300;

export function followUnsent(store: RoomStore): void {
  const { id } = store.state;
  store.watch(
    (room) => isSending(room) && { move: room.pending, isVisible: room.isVisible },
    async ({ move, isVisible }, signal) => {
      if (isVisible) await pause(PATIENCE_MS);
      if (!signal.aborted) keep("unsent", id, move);
    },
  );
  store.listen((event, room, before) => {
    if (room.pending || !(before.pending || event.type === "welcome")) return;
    const unsent = find(allKept(), "unsent", id);
    keep("unsent", id, null);
    // To send it now would end an offer that the reader has not seen.
    if (!unsent || before.pending || !isKnown(room) || isOffered(room)) return;
    const { turn_id, ...act } = unsent;
    if (turn_id === room.state.turn_id) store.dispatch({ type: "act", act });
  });
}
