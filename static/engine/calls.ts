// What the page and the engine's workers say to each other.

import type { Seat } from "../kept/kinds.ts";
import type { ClientMessage, ErrorBody, ServerMessage, State } from "../net/protocol.d.ts";

/** `name` is one of the module's, or one of the worker's own. */
export interface Call {
  serial: number;
  name: string;
  body: unknown;
}

export interface Reply {
  serial: number;
  answer?: unknown;
  error?: ErrorBody;
}

/** What the module hands out for the computer to think about, and what comes of that. Only it reads the rest. */
export interface Turn {
  turn_id: number;
}

/** Brings a room up to date, and does at most one thing there. */
export interface Step {
  id: string;
  /** The version that the page has, or 0 for a welcome. */
  since: number;
  build: string;
  message?: ClientMessage;
  choice?: Turn;
}

export interface Stepped {
  token: string;
  version: number;
  /** As a socket would bring them. */
  messages: ServerMessage[];
  /** What will happen if the player does nothing. `flag_at` is in milliseconds since 1970. */
  due: { turn: Turn | null; flag_at: number | null };
}

/** A room whose log is on this device. */
export interface KeptRoom {
  id: string;
  seat: Seat;
  version: number;
  changedAt: number;
}

export interface Founded extends KeptRoom {
  state: State;
}
