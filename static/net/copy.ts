// The copy of a game on this device that an unfinished handover has left on the server. Nobody has a link to it.

import { Connection } from "./connection.ts";
import type { ServerMessage } from "./protocol.d.ts";

const PATIENCE_MS = 30_000;

/** If it cannot be deleted in time, it expires as any room does. */
export function deleteCopy(id: string, token: string): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      connection.close();
      resolve();
    };
    const connection: Connection<ServerMessage> = new Connection(`rooms/${id}`, {
      tokens: () => [token],
      onMessage(message) {
        if (message.type === "welcome") connection.send({ type: "delete_room" });
        else if (message.type === "error") end();
      },
      onLost() {},
      onFault: (code) => code === "room_not_found" && end(),
    });
    setTimeout(end, PATIENCE_MS);
  });
}
