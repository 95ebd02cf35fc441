import { errorCode, request } from "./api.ts";
import type { ClientMessage, ServerMessage, State, TournamentMessage } from "./protocol.d.ts";
import { retryDelay } from "./retry.ts";
import { socketUrl } from "./site.ts";

/** The server speaks at least every 25 s. */
const SILENCE_MS = 30_000;
/** How long an answer may take before the socket counts as dead. */
const ANSWER_MS = 5000;
/** Longer, because it covers the handshakes too. */
const WELCOME_MS = 10_000;
/** A server that has only just come back also answers HTTP after a failed handshake, so once proves nothing. */
const BLOCKED_AFTER = 3;

/** How the tokens fared that led to a `welcome`. */
export interface Trial {
  /** The one that the `welcome` answers. */
  token: string | null;
  refused: string[];
}

export interface Listener<Message> {
  /** Those to say hello with. Each is tried in turn until one is accepted, and then none. */
  tokens(): string[];
  /** More for each `hello`. */
  greeting?(): object;
  /** How long the server may be silent before it is asked for a sign of life. */
  patience?(): number | undefined;
  onMessage(message: Message, trial: Trial): void;
  /** The socket is down until the next `welcome`. */
  onLost(): void;
  /** Why an attempt failed. Only `room_not_found` ends the retries. */
  onFault(code: string): void;
}

/** The socket that the document opened before the page's script came, and what has happened on it. */
export interface EarlySocket {
  socket: WebSocket;
  heard: string[];
  /** That of its `hello`. It is undefined if none was sent. */
  token?: string | null;
}

/** A room's or a tournament's WebSocket, which notices when it is dead and mends itself. */
export class Connection<Message extends ServerMessage | TournamentMessage> {
  #path: string;
  #listener: Listener<Message>;
  #socket: WebSocket | null = null;
  /** The one thing that happens next if the server stays silent: a ping, giving up, or a new attempt. */
  #timer = 0;
  #trial: Trial = { token: null, refused: [] };
  /** One `hello` is out at a time, so that it is clear which token an answer is about. */
  #greeting: "none" | "due" | "sent" | "sent and due" = "due";
  #failures = 0;
  /** Handshakes in a row that failed although the server would have taken them. */
  #blocked = 0;
  /** The last that the server sent, with any changes since. */
  #state = { version: 0 };
  #life = new AbortController();

  /** `path` is in the API. */
  constructor(path: string, listener: Listener<Message>, early?: EarlySocket) {
    this.#path = path;
    this.#listener = listener;
    const { signal } = this.#life;
    for (const type of ["online", "offline", "pageshow"]) addEventListener(type, () => this.#wake(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), { signal });
    const usable = early && early.socket.readyState <= WebSocket.OPEN ? early : undefined;
    this.#open(usable?.socket);
    // Once the listener is ready.
    if (usable?.socket.readyState === WebSocket.OPEN) Promise.resolve().then(() => this.#takeOver(usable));
  }

  /** If nothing comes back, the socket is replaced. The server answers every message but `seen`. */
  send(message: ClientMessage): void {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (this.#greeting === "none" && message.type !== "seen") this.#after(ANSWER_MS, () => this.#drop());
  }

  /** Asks for a fresh `welcome`, as after taking a seat. */
  greet(): void {
    if (this.#greeting.startsWith("sent")) this.#greeting = "sent and due";
    else if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#trial.refused = [];
      this.#sayHello();
    }
  }

  close(): void {
    this.#life.abort();
    clearTimeout(this.#timer);
    this.#letGo();
  }

  #untried(): string | null {
    return this.#listener.tokens().find((token) => !this.#trial.refused.includes(token)) ?? null;
  }

  #sayHello(): void {
    const token = this.#untried();
    this.send({ type: "hello", token: token ?? undefined, changes: true, ...this.#listener.greeting?.() });
    this.#trial.token = token;
    if (this.#greeting !== "sent and due") this.#greeting = "sent";
  }

  #takeOver({ heard, token }: EarlySocket): void {
    if (token !== undefined) [this.#trial.token, this.#greeting] = [token, "sent"];
    const messages = heard.map((text) => JSON.parse(text));
    for (const message of messages) this.#receive(message);
    // A clock in these is as old as they are.
    if (token === undefined || messages.some(({ state }) => state?.clock?.running)) this.greet();
  }

  #open(socket = new WebSocket(socketUrl(this.#path))): void {
    socket.onopen = () => {
      this.#blocked = 0;
      this.greet();
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#drop();
    this.#socket = socket;
    this.#greeting = "due";
    this.#after(WELCOME_MS, () => this.#drop());
  }

  #receive(heard: ServerMessage | TournamentMessage): void {
    const message =
      heard.type === "changes"
        ? { ...heard, type: "update" as const, state: { ...this.#state, ...heard.state } as State }
        : heard;
    const { token, refused } = this.#trial;
    const isRefused = message.type === "error" && ["bad_token", "watch_only"].includes(message.code);
    if (isRefused && token) refused.push(token);
    // A token may have turned up, or been given up, while the hello was on its way.
    const isOutdated = token ? !this.#listener.tokens().includes(token) : this.#untried() !== null;
    const isHasty = message.type === "welcome" && this.#greeting.startsWith("sent") && isOutdated;
    if ((isRefused && token) || isHasty) {
      this.#sayHello();
      return;
    }
    const mustGreet =
      message.type === "welcome"
        ? this.#greeting === "sent and due"
        : message.type === "heartbeat" && message.version > this.#state.version;
    if (message.type === "welcome") [this.#greeting, this.#failures] = ["none", 0];
    if (message.type === "welcome" || message.type === "update") this.#state = message.state;
    // The listener may send something, whose answer must then be waited for.
    const timer = this.#timer;
    this.#listener.onMessage(message as Message, { token, refused: [...refused] });
    if (this.#greeting === "none" && timer === this.#timer) {
      this.#after(this.#listener.patience?.() ?? SILENCE_MS, () => this.send({ type: "ping" }));
    }
    if (mustGreet) this.greet();
  }

  /** A phone that slept or changed networks may hold a socket that only looks open. */
  #wake(): void {
    if (this.#socket) this.send({ type: "ping" });
    else this.#open();
  }

  /** A dead socket can take minutes to close, so this stops listening rather than wait. */
  #letGo(): void {
    const socket = this.#socket;
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    this.#socket = null;
  }

  #drop(): void {
    if (!this.#socket) return;
    this.#letGo();
    this.#after(retryDelay(this.#failures++), () => this.#open());
    this.#listener.onLost();
    if (this.#greeting !== "none") this.#diagnose();
  }

  /** A failed handshake hides its reason from scripts, so this asks over HTTP. */
  async #diagnose(): Promise<void> {
    // `upgrade_required` means that the server itself has nothing against the socket.
    const code = await request(this.#path)
      .then(() => request(`${this.#path}/ws`))
      .then(() => "unreachable", errorCode);
    if (this.#greeting === "none" || this.#life.signal.aborted) return;
    this.#blocked = code === "upgrade_required" ? this.#blocked + 1 : 0;
    if (code === "upgrade_required" && this.#blocked < BLOCKED_AFTER) return;
    if (code === "room_not_found") this.close();
    this.#listener.onFault(code);
  }

  #after(delay: number, action: () => void): void {
    clearTimeout(this.#timer);
    if (!this.#life.signal.aborted) this.#timer = setTimeout(action, delay);
  }
}
