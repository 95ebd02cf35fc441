// All that the room's page asks of a room. The page cannot tell where the room runs, even if that changes.

import { find, type Kept } from "../kept/entries.ts";
import { allKept, onKeptChange } from "../kept/keeper.ts";
import { request } from "./api.ts";
import { ask } from "./ask.ts";
import { Connection, type Listener } from "./connection.ts";
import { deleteCopy } from "./copy.ts";
import { DeviceRoom } from "./device-room.ts";
import type {
  ClientMessage,
  HistoryPage,
  NumberedList,
  Recent,
  RequestCode,
  Scores,
  ServerMessage,
  Side,
} from "./protocol.d.ts";
import { siteUrl } from "./site.ts";

export interface RoomLink {
  send(message: ClientMessage): void;
  /** Asks for a fresh `welcome`. */
  greet(): void;
  sit(token: string, name?: string): Promise<unknown>;
  askForSeat(side: Side, token: string): Promise<RequestCode>;
  stopAsking(token: string): Promise<unknown>;
  hint(signal: AbortSignal): Promise<Scores>;
  recent(): Promise<Recent>;
  moves(game: number): Promise<NumberedList>;
  history(game: number, from: number, count: number): Promise<HistoryPage>;
}

export function linkToRoom(id: string, listener: Listener<ServerMessage>): RoomLink {
  const path = `rooms/${id}`;
  function placeOf(kept: Kept): "server" | "device" | "nowhere" {
    if (!find(kept, "device", id)) return "server";
    return find(kept, "seat", id) ? "device" : "nowhere";
  }
  let place = placeOf(allKept());
  function open(): DeviceRoom | Connection<ServerMessage> | null {
    const early = window.booted?.early;
    delete window.booted?.early;
    if (place === "server") return new Connection(path, listener, early);
    early?.socket.close();
    if (place === "device") return new DeviceRoom(id, listener);
    listener.onFault("room_not_found");
    return null;
  }
  let room = open();
  onKeptChange((kept, own) => {
    if (placeOf(kept) !== place) {
      place = placeOf(kept);
      room?.close();
      room = open();
    } else if (room instanceof DeviceRoom && own.length === 0) room.hearOf(find(kept, "board", id)?.version ?? 0);
  });
  return {
    send(message) {
      const seat = find(allKept(), "device", id) === "sent" && find(allKept(), "seat", id);
      if (seat && message.type === "delete_room") deleteCopy(id, seat.token);
      room?.send(message);
    },
    greet: () => room?.greet(),
    sit: (token, name) => request(`${path}/seats`, { token, name }),
    askForSeat: (side, token) => request(`${path}/seat-requests`, { side, token }),
    stopAsking: (token) => request(`${path}/seat-requests`, { token }, { method: "DELETE" }),
    hint: (signal) => ask(`${path}/hint`, undefined, signal),
    recent: () => ask(`${path}/recent`),
    moves: (game) => ask(`${path}/moves?game_number=${game}`),
    history: (game, from, count) => ask(`${path}/history?game_number=${game}&from=${from}&count=${count}`),
  };
}

export const recordUrl = (watchId: string, game: number): string =>
  siteUrl(`api/rooms/${watchId}/record?game_number=${game}`);

/** Has the browser save the record of a game on this device. */
export async function saveRecord(id: string, game: number): Promise<void> {
  const [download, text] = await ask<[string, string]>(`rooms/${id}/record?game_number=${game}`);
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download }).click();
}
