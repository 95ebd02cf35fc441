// Which of the seats are in rooms on this device. Those rooms' logs are in logs.ts, which only the engine's worker reads.

import type { KeptRoom } from "../engine/calls.ts";
import { entriesOf, find, type Kept, listOf } from "./entries.ts";
import { adopt, allKept, keep, renew } from "./keeper.ts";

/** Far longer than a removal can be undone for. */
const GRACE_MS = 10 * 60_000;

export const isOnDevice = (kept: Kept, id: string): boolean =>
  Boolean(find(kept, "device", id) && find(kept, "seat", id));

/** The room on this device that has this id or watch id. */
export function roomOnDeviceWith(kept: Kept, anyId: string): string | undefined {
  const ids = listOf(kept, "device").map(({ id }) => id);
  return ids.find((id) => isOnDevice(kept, id) && [id, find(kept, "seat", id)?.watch_id].includes(anyId));
}

/** For when its log has gone from here. If the room is anywhere, it is on the server, so its seat must now last. */
export function leaveDevice(id: string): void {
  const seat = find(allKept(), "seat", id);
  keep("device", id, null);
  if (seat) renew("seat", id, seat);
}

/** Those whose seats the reader has removed for good. */
export function forgottenRooms(): string[] {
  const gone = entriesOf(allKept(), "seat").filter(({ value, time }) => !value && Date.now() - time > GRACE_MS);
  return gone.map(({ id }) => id);
}

/** The logs may have outlived local storage. What that does hold is newer than they say, and so stays. */
export function recoverRooms(rooms: KeptRoom[]): void {
  const lost = rooms.filter(({ id }) => !allKept().has(`device.${id}`) || !allKept().has(`seat.${id}`));
  adopt(
    lost.flatMap(({ id, seat, changedAt: time }) => [
      { kind: "device", id, time, value: true },
      { kind: "seat", id, time, value: seat },
    ]),
  );
}
