// A move is sown at the tap, so it looks played. If the page closes before the server has it, the next visit
// starts with it still on its way.

import { keep } from "../../../kept/keeper.ts";
import { pause } from "../../../net/retry.ts";
import { isSending } from "../state/heard.ts";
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
  store.listen((event, { pending }, before) => {
    if (!pending && (before.pending || event.type === "welcome")) keep("unsent", id, null);
  });
}
