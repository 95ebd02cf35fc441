// All that the room's page asks of a room. The page cannot tell where the room runs.

import { request } from "./api.ts";
import { Connection, type Listener } from "./connection.ts";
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
  hint(): Promise<Scores>;
  recent(): Promise<Recent>;
  moves(game: number): Promise<NumberedList>;
  history(game: number, from: number, count: number): Promise<HistoryPage>;
}

export function roomOnServer(id: string, listener: Listener<ServerMessage>): RoomLink {
  const path = `rooms/${id}`;
  const connection = new Connection(path, listener, window.booted?.early);
  delete window.booted?.early;
  return {
    send: (message) => connection.send(message),
    greet: () => connection.greet(),
    sit: (token, name) => request(`${path}/seats`, { token, name }),
    askForSeat: (side, token) => request(`${path}/seat-requests`, { side, token }),
    stopAsking: (token) => request(`${path}/seat-requests`, { token }, { method: "DELETE" }),
    hint: () => request(`${path}/hint`),
    recent: () => request(`${path}/recent`),
    moves: (game) => request(`${path}/moves?game_number=${game}`),
    history: (game, from, count) => request(`${path}/history?game_number=${game}&from=${from}&count=${count}`),
  };
}

export const recordUrl = (watchId: string, game: number): string =>
  siteUrl(`api/rooms/${watchId}/record?game_number=${game}`);
