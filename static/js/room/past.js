/** @import { RoomMoves } from "./moves.js" */
/** @import { Board, Movement, Recent, State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { request } from "../api.js";
import { button } from "../controls.js";
import { el, setText } from "../dom.js";
import { shield } from "../taps.js";
import { t, timeAgo } from "../texts.js";
import { Missed, missedOf } from "./missed.js";
import { Panel } from "./panel.js";
import { recapCard } from "./recap.js";

/**
 * @typedef {object} Listener
 * @property {(state: State, from: Board, movement: Movement, isSeen: boolean) => void} onLastMove how it went
 * @property {() => void} onChange
 */

/** The ways from the live board into the past. The list's code is fetched only when it is wanted. */
export class Past {
  /** Why the moves did not open, until the board changes. */
  problem = "";
  offer = button({ class: "button missed", "data-action": "missed" }, () => this.#catchUp());
  card = el("div", { class: "overlay recap", role: "status" });
  /** @type {{from: number, state: State} | null} the first missed move, and the state that the reader came back to */
  #return = null;
  #session;
  #listener;
  #missed;
  #isFirstSight = true;
  /** @type {RoomMoves | null} */
  moves = null;
  /** @type {Promise<RoomMoves> | null} */
  #fetching = null;
  panel = new Panel("moves", "list", () => this.#listener.onChange());

  /**
   * @param {Session} session
   * @param {Listener} listener
   */
  constructor(session, listener) {
    this.#session = session;
    this.#listener = listener;
    this.#missed = new Missed(session.id);
  }

  get replaying() {
    return this.moves?.active ?? false;
  }

  /**
   * @param {State} state the one on the live board
   * @param {boolean} isLive whether the reader saw it come about
   */
  async see(state, isLive) {
    this.problem = "";
    const { id, seats } = this.#session;
    const back = this.#return;
    const hasMovedOn = back && isLive && state.turn_id !== back.state.turn_id && !document.hidden;
    // One missed move has played by itself, and those of a game that was taken back or replaced cannot be.
    if (hasMovedOn && (back.state.ply - back.from < 2 || state.board_change !== "move")) this.#forget();
    // A reload must not cost a player the words about the last move.
    const recalls =
      this.#isFirstSight && seats.length > 0 && state.status === "playing" && state.board_change === "move";
    this.#isFirstSight = false;
    if (!this.#missed.see(state, seats, isLive)) return recalls && this.#fetchLastMove(state, true);

    // The true board is already on show, so a failure costs only the telling.
    /** @type {Recent | undefined} */
    const recent = await request(`rooms/${id}/recent`).catch(console.warn);
    const { absence } = this.#missed;
    if (!recent || !absence) return;
    const known = recent.happenings.filter(({ version }) => version <= state.version);
    const { happenings, from } = missedOf(known, absence, seats);
    if (happenings.length === 0 || from === null) return this.#forget();
    this.#return = { from, state };
    const unread = happenings.filter(({ version }) => version > (absence.read ?? 0));
    const onRead = () => {
      this.#missed.keep({ ...absence, read: state.version });
      this.card.replaceChildren();
    };
    this.card.replaceChildren(...recapCard(unread, this.#session, onRead));
    shield(this.card);
    this.#missed.keep({ ...absence, isTold: state.ply - from < 2 && !this.card.firstChild });
    this.#listener.onChange();

    if (state.ply - from === 1) await this.#fetchLastMove(state, false);
  }

  /**
   * @param {State} state
   * @param {boolean} isSeen
   */
  async #fetchLastMove(state, isSeen) {
    const path = `rooms/${this.#session.id}/history?game_number=${state.game_number}&from=${state.ply - 1}&count=1`;
    const page = await request(path).catch(console.warn);
    if (page?.plies[0]) this.#listener.onLastMove(state, page.board, page.plies[0], isSeen);
  }

  /**
   * How long ago the board came to be as it is, if the reader missed that.
   * @param {State} state
   */
  when({ turn_id, ply, moved_at }) {
    return this.#return?.state.turn_id === turn_id && ply > this.#return.from ? timeAgo(moved_at) : "";
  }

  /** @param {State} shown */
  render(shown) {
    const { pending } = this.#session;
    this.panel.render(shown.status !== "waiting");
    if (this.panel.shown && !this.#fetching && !this.problem)
      this.#fetchMoves(shown).catch((error) => this.#fail(error));
    if (this.panel.shown || this.replaying) this.moves?.render(shown);
    this.moves?.followBack();
    // Whoever moves has caught up.
    if (pending && this.#missed.absence) this.#forget();
    const count = this.#return ? shown.ply - this.#return.from : 0;
    this.offer.hidden = count < 2;
    setText(this.offer, t("missed.show", { count }));
  }

  #forget() {
    this.#return = null;
    this.#missed.keep(null);
    this.card.replaceChildren();
  }

  async #catchUp() {
    const [from, { state }] = [this.#return?.from ?? 0, this.#session];
    if (!state) return;
    try {
      const moves = await this.#fetchMoves(state);
      moves.render(state);
      this.#forget();
      await moves.catchUp(from);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {State} state */
  #fetchMoves(state) {
    this.#fetching ??= import("./moves.js").then(({ RoomMoves }) => {
      const { onChange } = this.#listener;
      this.moves = new RoomMoves(this.#session, state, { onChange, onPick: () => this.panel.close() });
      this.panel.body.append(...this.moves.parts);
      onChange();
      return this.moves;
    });
    return this.#fetching;
  }

  /** @param {unknown} error */
  #fail(error) {
    console.warn(error);
    if (!this.moves) this.#fetching = null;
    this.problem = t("moves.failed");
    this.#listener.onChange();
  }
}
