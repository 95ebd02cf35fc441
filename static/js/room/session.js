/** @import { Act, ChatLine, Command, Permission, Presence, ServerMessage, Side, State, Update } from "../types.js" */

import { errorCode, requestSeat, takeSeat } from "../api.js";
import { SIDES } from "../board/position.js";
import { Connection } from "../connection.js";
import { forgetGame } from "../kept-games.js";
import { playerName } from "../name.js";
import { ensureToken, seatToken, takeSpareToken, watchToken } from "../seats.js";
import { Seating } from "./seating.js";

/** As many as the server sends. */
const CHAT_LINES = 50;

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
  /** When `state` arrived, by `performance.now()`. Its clocks count from then. */
  heardAt = 0;
  /** @type {ChatLine[]} */
  chat = [];
  /** Whether the last offer from this browser was declined, and the reader has yet to be told. */
  declined = false;
  deleted = false;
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
    this.seating = new Seating(id);
    this.#listener = listener;
    this.#connection = new Connection(id, {
      token: () => seatToken(id),
      spareToken: () => takeSpareToken(id),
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
        else this.problem = code === "unreachable" ? null : code;
        listener.onChange();
      },
    });
    watchToken(id, () => this.#connection.hello());
    // `performance.now()` may stand still while a phone sleeps, so the clocks are asked for afresh.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.state?.clock?.running) this.#connection.hello();
    });
  }

  get seats() {
    return this.seating.seats;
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

  /** The seats that this browser could ask to have back. */
  get askableSeats() {
    const { state, seats, presence } = this;
    if (state?.mode !== "online" || state.watch_id === this.id || seats.length > 0) return [];
    return state.status === "waiting" ? [] : SIDES.filter((side) => !presence.connected[side]);
  }

  /** @param {Permission} action */
  may(action) {
    return this.state?.may[this.seats[0]]?.includes(action) ?? false;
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

  /**
   * Unlike a move, a command is never repeated after a lost connection: it may no longer be meant.
   * @param {Command} command
   */
  command(command) {
    this.#connection.send(command);
    this.report(this.link === "live" ? null : "unreachable");
  }

  /** @param {string | null} problem */
  report(problem) {
    this.problem = problem;
    this.#listener.onChange();
  }

  dismissNews() {
    this.declined = false;
    this.seating.news = null;
    this.#listener.onChange();
  }

  /** @param {number} key */
  trustKey(key) {
    this.seating.trust(key);
    this.#listener.onChange();
  }

  /** @param {Side} side */
  async askForSeat(side) {
    try {
      const { code } = await requestSeat(this.id, side, ensureToken(this.id));
      this.seating.expect(code);
      // The answer to the request may have overtaken this one.
      this.#connection.hello();
      this.report(null);
    } catch (error) {
      this.report(errorCode(error));
    }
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
        this.seating.welcome(message);
        this.chat = message.chat ?? [];
        this.presence = message.presence;
        this.#listener.onBuild(message.build);
        this.#advance({ state: message.state });
        // A move lost with the old socket is safe to repeat: its `turn_id` counts only once.
        this.#sendMove();
        this.#sendName();
        break;
      case "update":
        this.#update(message);
        break;
      case "presence":
        this.presence = message;
        break;
      case "chat": {
        const known = this.chat[this.chat.length - 1]?.version ?? 0;
        this.chat = [...this.chat, ...message.lines.filter(({ version }) => version > known)].slice(-CHAT_LINES);
        break;
      }
      case "error":
        if (message.code === "room_not_found") {
          this.link = "gone";
          this.deleted = true;
          forgetGame(this.id);
        }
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
    if (this.seating.isAnswered(update.state)) this.#connection.hello();
    if (update.state.turn_id !== before.turn_id || update.state.status !== before.status) this.problem = null;
    this.#advance(update.state.version === before.version + 1 ? update : { state: update.state });
  }

  /** @param {Update} update */
  #advance(update) {
    const [before, after] = [this.state, update.state];
    const samePosition = before?.turn_id === after.turn_id && before.status === after.status;
    // An offer that is accepted or lapses changes the game. One that only disappears was declined.
    if (samePosition && before.offer && !after.offer && this.seats.includes(before.offer.by)) this.declined = true;
    else if (!samePosition || after.offer) this.declined = false;
    this.state = after;
    this.heardAt = performance.now();
    if (this.pending?.turn_id !== after.turn_id || after.status !== "playing") this.pending = null;
    this.#listener.onUpdate(update);
  }
}
