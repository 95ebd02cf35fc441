/** @import { ClientMessage, ServerMessage, State, TournamentMessage } from "./protocol.js" */

import { socketFault } from "./api.js";
import { retryDelay } from "./retry.js";
import { socketUrl } from "./site.js";

/** The server speaks at least every 25 s. */
const SILENCE_MS = 30_000;
/** How long an answer may take before the socket counts as dead. */
const ANSWER_MS = 5000;
/** Longer, because it covers the handshakes too. */
const WELCOME_MS = 10_000;
/** A server that has only just come back also answers HTTP after a failed handshake, so once proves nothing. */
const BLOCKED_AFTER = 3;

/**
 * @template Message
 * @typedef {object} Listener
 * @property {() => string | null} token the token to say hello with
 * @property {() => string | null} spareToken another to try, once, if that is refused
 * @property {(message: Message) => void} onMessage
 * @property {() => void} onLost the socket is down until the next `welcome`
 * @property {(code: string) => void} onFault why an attempt failed. Only `room_not_found` ends the retries
 */

/**
 * A room's or a tournament's WebSocket, which notices when it is dead and mends itself.
 * @template {ServerMessage | TournamentMessage} Message
 */
export class Connection {
  #path;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** The one thing that happens next if the server stays silent: a ping, giving up, or a new attempt. */
  #timer = 0;
  #awaitingWelcome = true;
  #failures = 0;
  /** Handshakes in a row that failed although the server would have taken them. */
  #blocked = 0;
  /** The last that the server sent, with any changes since. */
  #state = { version: 0 };
  #gone = false;

  /**
   * @param {string} path in the API
   * @param {Listener<Message>} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    addEventListener("online", () => this.#wake());
    addEventListener("pageshow", () => this.#wake());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.#wake();
    });
    this.#open();
  }

  /**
   * Sends a message that the server will answer. If nothing comes back, the socket is replaced.
   * @param {ClientMessage} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (!this.#awaitingWelcome) this.#after(ANSWER_MS, () => this.#drop());
  }

  /** @param {number} version one that the reader has seen. The server does not answer */
  see(version) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({ type: "seen", version }));
  }

  /**
   * Asks for a fresh `welcome`, as after taking a seat.
   * @param {string | null} [token]
   */
  hello(token = this.#listener.token()) {
    this.send({ type: "hello", token: token ?? undefined, changes: true });
    this.#awaitingWelcome = true;
  }

  #open(socket = new WebSocket(socketUrl(this.#path))) {
    socket.onopen = () => {
      this.#blocked = 0;
      this.hello();
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#drop();
    this.#socket = socket;
    this.#awaitingWelcome = true;
    this.#after(WELCOME_MS, () => this.#drop());
  }

  /** @param {ServerMessage | TournamentMessage} message */
  #receive(message) {
    if (message.type === "changes") {
      const state = /** @type {State} */ ({ ...this.#state, ...message.state });
      this.#receive({ ...message, type: "update", state });
      return;
    }
    if (message.type === "error" && (message.code === "bad_token" || message.code === "watch_only")) {
      // The token holds no seat, perhaps because its request never arrived. Watching still works.
      this.hello(message.code === "bad_token" ? this.#listener.spareToken() : null);
      return;
    }
    if (message.type === "welcome") {
      this.#awaitingWelcome = false;
      this.#failures = 0;
    }
    if (message.type === "welcome" || message.type === "update") this.#state = message.state;
    if (!this.#awaitingWelcome) this.#after(SILENCE_MS, () => this.send({ type: "ping" }));
    if (message.type === "heartbeat" && message.version > this.#state.version) this.hello();
    this.#listener.onMessage(/** @type {Message} */ (message));
  }

  /** A phone that slept or changed networks may hold a socket that only looks open. */
  #wake() {
    if (this.#gone) return;
    if (this.#socket) this.send({ type: "ping" });
    else this.#open();
  }

  #drop() {
    const socket = this.#socket;
    if (!socket) return;
    // A dead socket can take minutes to close, so stop listening rather than wait.
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#socket = null;
    this.#after(retryDelay(this.#failures++), () => this.#open());
    this.#listener.onLost();
    if (this.#awaitingWelcome) this.#diagnose();
  }

  /** A failed handshake hides its reason from scripts, so ask over HTTP. */
  async #diagnose() {
    const code = await socketFault(this.#path);
    if (!this.#awaitingWelcome) return;
    this.#blocked = code === "upgrade_required" ? this.#blocked + 1 : 0;
    if (code === "upgrade_required" && this.#blocked < BLOCKED_AFTER) return;
    if (code === "room_not_found") {
      this.#gone = true;
      clearTimeout(this.#timer);
    }
    this.#listener.onFault(code);
  }

  /**
   * @param {number} delay
   * @param {() => void} action
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    if (!this.#gone) this.#timer = setTimeout(action, delay);
  }
}
