// A room on this device, which speaks as a socket to the server would.

import type { Step, Stepped, Turn } from "../engine/calls.ts";
import { leaveDevice } from "../kept/device.ts";
import { errorCode } from "./api.ts";
import type { Listener } from "./connection.ts";
import { startEngine } from "./engine.ts";
import type { ClientMessage, ServerMessage } from "./protocol.d.ts";
import { persist, retryDelay } from "./retry.ts";
import { served } from "./site.ts";

type Deed = Pick<Step, "message" | "choice">;

/** After the date is put back, a flag can be further off than a timer can count. */
const LONGEST_WAIT_MS = 3_600_000;

export class DeviceRoom {
  #id: string;
  #listener: Listener<ServerMessage>;
  #life = new AbortController();
  /** One step is out at a time, so that each says truly which version the page has. */
  #line = Promise.resolve();
  #timer = 0;
  /** Steps in a row that left something undone. */
  #failures = 0;
  #thought: { turnId: number; abort: AbortController } | null = null;
  #version = 0;
  #needsWelcome = true;

  constructor(id: string, listener: Listener<ServerMessage>) {
    [this.#id, this.#listener] = [id, listener];
    this.greet();
    // A browser may then spare the logs when it is short of space, or has not been used for a while.
    navigator.storage?.persist?.().catch(console.warn);
  }

  send(message: ClientMessage): void {
    this.#step({ message });
  }

  greet(): void {
    this.#needsWelcome = true;
    this.#step();
  }

  /** Another tab has seen this version. */
  hearOf(version: number): void {
    if (version > this.#version) this.#step();
  }

  close(): void {
    this.#life.abort();
    this.#thought?.abort.abort();
    clearTimeout(this.#timer);
  }

  #step(deed: Deed = {}): void {
    const { signal } = this.#life;
    this.#line = this.#line
      .then(async () => {
        const engine = await persist(startEngine, { signal, onFailure: () => this.#listener.onLost() });
        const since = this.#needsWelcome ? 0 : this.#version;
        this.#needsWelcome = false;
        const stepped = await engine.call<Stepped>("step", { id: this.#id, since, build: served("build"), ...deed });
        if (!signal.aborted) this.#follow(stepped);
      })
      .catch((error) => signal.aborted || this.#fail(errorCode(error)))
      .then(() => {});
  }

  #follow({ token, version, messages, due: { turn, flag_at } }: Stepped): void {
    this.#version = version;
    const hasFailed = messages.some((message) => message.type === "error" && message.code === "device_storage");
    this.#failures = hasFailed ? this.#failures + 1 : 0;
    for (const message of messages) this.#listener.onMessage(message, { token, refused: [] });
    if (this.#life.signal.aborted) return;
    if (hasFailed) this.#after(retryDelay(this.#failures));
    else {
      this.#after(flag_at && flag_at - Date.now());
      this.#think(turn);
    }
  }

  #fail(code: string): void {
    if (code === "room_not_found") leaveDevice(this.#id);
    else {
      this.#listener.onLost();
      this.#listener.onFault(code);
      this.#needsWelcome = true;
      this.#after(retryDelay(this.#failures++));
    }
  }

  #after(delay: number | null): void {
    clearTimeout(this.#timer);
    if (delay !== null) this.#timer = setTimeout(() => this.#step(), Math.min(delay, LONGEST_WAIT_MS));
  }

  /** Starts or drops the computer's thinking to suit the room as it now is. */
  async #think(turn: Turn | null): Promise<void> {
    if (turn?.turn_id === this.#thought?.turnId) return;
    this.#thought?.abort.abort();
    this.#thought = turn && { turnId: turn.turn_id, abort: new AbortController() };
    const thought = this.#thought;
    if (!thought) return;
    const { signal } = thought.abort;
    const choice = await (await startEngine()).think<Turn>("choose", turn, signal).catch(errorCode);
    if (signal.aborted) return;
    this.#thought = null;
    if (typeof choice === "string") this.#fail(choice);
    else this.#step({ choice });
  }
}
