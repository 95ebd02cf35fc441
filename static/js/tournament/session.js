// Ties a tournament's socket to what the page knows of it. Nothing here draws.

/** @import { Change, TournamentMessage, TournamentState, WallBoard } from "../protocol.js" */

import { syncTournamentAlerts } from "../alerts.js";
import { errorCode, request } from "../api.js";
import { Connection } from "../connection.js";
import { ensureToken, seatToken, takeSpareToken, watchToken } from "../seats.js";
import { reloadFor } from "../site.js";
import { forgetTournament, organiserToken, rememberTournament } from "./kept.js";

export class Session {
  /** @type {TournamentState | null} its `rounds` has only the present one */
  state = null;
  /** @type {Map<number, WallBoard & {heardAt: number}>} by game */
  boards = new Map();
  /** @type {number | null} the reader's number */
  player = null;
  /** @type {string | null} */
  code = null;
  /** @type {"connecting" | "live" | "lost" | "gone"} */
  link = "connecting";
  /** @type {string | null} the code of the last thing that went wrong */
  problem = null;
  lostAt = 0;
  isBusy = false;
  #onChange;
  /** @type {Connection<TournamentMessage>} */
  #connection;

  /**
   * @param {string} id the one in the page's address
   * @param {() => void} onChange
   */
  constructor(id, onChange) {
    this.id = id;
    this.organiser = organiserToken(id);
    this.#onChange = onChange;
    this.#connection = new Connection(`tournaments/${id}`, {
      token: () => seatToken(id),
      spareToken: () => takeSpareToken(id),
      onMessage: (message) => this.#hear(message),
      onLost: () => this.link === "live" && this.#set({ link: "lost", lostAt: performance.now() }),
      onFault: (code) => this.#fault(code),
    });
    watchToken(id, () => this.#connection.hello());
    // The clocks may have stood still while the device slept.
    document.addEventListener("visibilitychange", () => document.hidden || this.#connection.hello());
  }

  get games() {
    return this.state?.rounds[0] ?? [];
  }

  get own() {
    return this.state?.players.find(({ player }) => player === this.player);
  }

  /** @param {number | null} number */
  labelOf(number) {
    return this.state?.players.find(({ player }) => player === number)?.label ?? "";
  }

  /**
   * Asks one thing at a time, so that a double tap asks once.
   * @param {string} route
   * @param {object} body
   * @returns {Promise<any>} the answer, or null if it failed
   */
  async ask(route, body) {
    if (this.isBusy) return null;
    this.#set({ isBusy: true, problem: null });
    try {
      return await request(`tournaments/${this.id}/${route}`, body);
    } catch (error) {
      this.problem = errorCode(error);
      // The organiser has given this player's place to another device.
      if (this.problem === "bad_token") this.#connection.hello();
      return null;
    } finally {
      this.#set({ isBusy: false });
    }
  }

  /** @param {Change} change */
  change(change, token = this.organiser) {
    return this.ask("changes", { token, change });
  }

  /** @param {string} name */
  async join(name) {
    await this.ask("players", { name, token: ensureToken(this.id), organiser: this.organiser });
    // Even after a failure: the request may have worked, and only its answer been lost.
    this.#connection.hello();
  }

  /** @param {Partial<Pick<Session, "link" | "lostAt" | "isBusy" | "problem">>} facts */
  #set(facts) {
    Object.assign(this, facts);
    this.#onChange();
  }

  /** @param {string} code */
  #fault(code) {
    if (code === "room_not_found") forgetTournament(this.id);
    this.#set(code === "room_not_found" ? { link: "gone" } : { problem: code === "unreachable" ? null : code });
  }

  /** @param {TournamentMessage | {type: "error", code: string}} message */
  #hear(message) {
    if (message.type === "error") return this.#fault(message.code);
    if (message.type === "welcome") {
      reloadFor(message.build);
      if (this.link !== "live") this.problem = null;
      if (message.player && !this.player) syncTournamentAlerts(this.id).catch(console.warn);
      if (message.player || this.organiser)
        rememberTournament(this.id, message.state, {
          player: message.player ? seatToken(this.id) : null,
          organiser: this.organiser,
        });
      [this.player, this.code, this.link] = [message.player, message.code, "live"];
    }
    if ("state" in message && message.state.version >= (this.state?.version ?? 0)) {
      if (message.state.round !== this.state?.round) this.boards.clear();
      this.state = message.state;
    }
    const heardAt = performance.now();
    for (const board of "boards" in message ? message.boards : []) this.boards.set(board.number, { ...board, heardAt });
    this.#onChange();
  }
}
