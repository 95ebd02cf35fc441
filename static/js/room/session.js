/** @import { Act, Presence, ServerMessage, Side, State, Update } from "../types.js" */

import { errorCode, takeSeat } from "../api.js";
import { Connection } from "../connection.js";
import { rememberGame } from "../history.js";
import { playerName } from "../name.js";
import { ensureToken, seatToken, watchToken } from "../seats.js";

/**
 * @typedef {object} Listener
 * @property {(update: Update) => void} onUpdate a new state, with steps only if they start from the one before
 * @property {() => void} onChange anything else about the session has changed
 * @property {(build: string) => void} onBuild the build that the server runs
 */

/** What this browser knows of a room, and what it can ask of it. Nothing here draws. */
export class Session {
  /** @type {State | null} the newest state, which the board may not show yet */
  state = null;
  /** @type {Side[]} */
  seats = [];
  /** @type {Presence} */
  presence = { connected: { south: false, north: false }, watchers: 0 };
  /** @type {"connecting" | "live" | "lost" | "gone"} */
  link = "connecting";
  /** @type {(Act & {turn_id: number}) | null} a move that the server has not answered */
  pending = null;
  sitting = false;
  /** @type {string | null} the code of the last thing that went wrong */
  problem = null;
  /** @type {string | null} a name that the server has not confirmed */
  #newName = null;
  #connection;
  #listener;

  /**
   * @param {string} id
   * @param {Listener} listener
   */
  constructor(id, listener) {
    this.id = id;
    this.#listener = listener;
    this.#connection = new Connection(id, {
      token: () => seatToken(id),
      onMessage: (message) => {
        this.#receive(message);
        listener.onChange();
      },
      onLost: () => {
        if (this.link === "live") this.link = "lost";
        listener.onChange();
      },
      onFault: (code) => {
        if (code === "room_not_found") this.link = "gone";
        else if (code !== "unreachable") this.problem = code;
        listener.onChange();
      },
    });
    watchToken(id, () => this.#connection.hello());
  }

  /** The computer's level, if it plays here. */
  get level() {
    return this.state?.level ?? null;
  }

  get names() {
    return this.state?.names ?? { south: null, north: null };
  }

  /** Whether this browser came by the players' link and found no seat. */
  get crowdedOut() {
    return this.state?.status === "playing" && this.seats.length === 0 && this.state.watch_id !== this.id;
  }

  get canSit() {
    return this.state?.status === "waiting" && this.seats.length === 0 && this.state.watch_id !== this.id;
  }

  /** The pit of the pending move, if it has one. */
  get sending() {
    const side = this.state?.board.turn;
    return side && this.pending && "pit" in this.pending ? { side, pit: this.pending.pit } : null;
  }

  /** The moves that this browser may make now. */
  get moves() {
    const side = this.state?.board.turn;
    if (!this.state || !side || !this.seats.includes(side) || this.pending || this.link !== "live") return [];
    return this.state.legal.map((pit) => ({ side, pit }));
  }

  /** @param {number} pit */
  play(pit) {
    if (this.moves.some((move) => move.pit === pit)) this.act({ type: "move", pit });
  }

  /** @param {Act} act */
  act(act) {
    if (!this.state || this.moves.length === 0) return;
    this.pending = { ...act, turn_id: this.state.turn_id };
    this.problem = null;
    this.#sendMove();
    this.#listener.onChange();
  }

  async sit() {
    if (this.sitting) return;
    this.sitting = true;
    this.problem = null;
    this.#listener.onChange();
    try {
      await takeSeat(this.id, ensureToken(this.id), playerName());
    } catch (error) {
      this.problem = errorCode(error);
    }
    // Even after a failure: the request may have worked and only its answer been lost.
    if (this.problem !== "room_full") this.#connection.hello();
    this.sitting = false;
    this.#listener.onChange();
  }

  /** @param {string} name empty for none */
  rename(name) {
    this.#newName = name;
    this.#sendName();
  }

  #sendName() {
    if (this.seats.length !== 1 || this.#newName === (this.names[this.seats[0]] ?? "")) this.#newName = null;
    if (this.#newName !== null) this.#connection.send({ type: "name", name: this.#newName });
  }

  #sendMove() {
    if (this.pending) this.#connection.send(this.pending);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    switch (message.type) {
      case "welcome":
        if (this.link !== "live" || message.seats.length > 0) this.problem = null;
        this.link = "live";
        this.seats = message.seats;
        this.presence = message.presence;
        this.#listener.onBuild(message.build);
        this.#advance({ state: message.state });
        // A move lost with the old socket is safe to repeat: its `turn_id` counts only once.
        this.#sendMove();
        this.#sendName();
        if (this.seats.length > 0) rememberGame({ id: this.id, game: message.state.game, seats: this.seats });
        break;
      case "update":
        this.#update(message);
        break;
      case "presence":
        this.presence = message;
        break;
      case "error":
        this.pending = this.#newName = null;
        // A stale move only means that the board has moved on, as the player can see.
        if (message.code !== "stale_turn") this.problem = message.code;
        break;
    }
  }

  /** @param {Update} update */
  #update(update) {
    const before = this.state;
    if (!before || update.state.version <= before.version) return;
    // The seat that was just taken may have gone to another tab with this browser's token.
    if (this.canSit && seatToken(this.id)) this.#connection.hello();
    if (update.move) this.problem = null;
    this.#advance(update.state.version === before.version + 1 ? update : { state: update.state });
  }

  /** @param {Update} update */
  #advance(update) {
    this.state = update.state;
    if (this.pending?.turn_id !== update.state.turn_id) this.pending = null;
    this.#listener.onUpdate(update);
  }
}
