/** @import { RoomReplay } from "../replay/room.js" */
/** @import { Board, Movement, Recent, State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { request } from "../api.js";
import { button } from "../controls.js";
import { el, setText } from "../dom.js";
import { t, timeAgo } from "../texts.js";
import { Missed, missedOf } from "./missed.js";
import { recapCard } from "./recap.js";

/**
 * @typedef {object} Listener
 * @property {(replay: RoomReplay) => void} onToggle the replay has taken the live board's place, or given it back
 * @property {(state: State, from: Board, movement: Movement) => void} onMissed how a state's unseen last move went
 * @property {() => void} onChange
 */

/** The ways from the live board into the past. The replay's code is fetched only when one is taken. */
export class Past {
  /** Why the replay did not open, until the board changes. */
  problem = "";
  offer = button({ class: "button missed", "data-action": "missed" }, () => this.#catchUp());
  card = el("div", { class: "recap", role: "status" });
  /** @type {{from: number, state: State} | null} the first missed move, and the state that the reader came back to */
  #return = null;
  #session;
  #listener;
  #missed;
  /** @type {RoomReplay | null} */
  #replay = null;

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
    return this.#replay?.active ?? false;
  }

  openList() {
    this.#use((replay) => replay.openList());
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
    if (!this.#missed.see(state, seats, isLive)) return;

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
    this.#missed.keep({ ...absence, isTold: state.ply - from < 2 && !this.card.firstChild });
    this.#listener.onChange();

    if (state.ply - from !== 1) return;
    const path = `rooms/${id}/history?game_number=${state.game_number}&from=${from}&count=1`;
    const page = await request(path).catch(console.warn);
    if (page?.plies[0]) this.#listener.onMissed(state, page.board, page.plies[0]);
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
    const { state, pending } = this.#session;
    if (state) this.#replay?.follow(state);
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

  #catchUp() {
    const from = this.#return?.from ?? 0;
    this.#use((replay) => {
      this.#forget();
      replay.catchUp(from);
    });
  }

  /** @param {(replay: RoomReplay) => void} action */
  async #use(action) {
    /** @param {unknown} error */
    const onFail = (error) => {
      console.warn(error);
      this.problem = t("replay.failed");
      this.#listener.onChange();
    };
    const onToggle = () => {
      this.problem = "";
      if (this.#replay) this.#listener.onToggle(this.#replay);
    };
    try {
      const { RoomReplay, loadStyles } = await import("../replay/room.js");
      await loadStyles("replay");
      const { state } = this.#session;
      if (!state) return;
      this.#replay ??= new RoomReplay(this.#session, state, { onToggle, onFail });
      action(this.#replay);
    } catch (error) {
      onFail(error);
    }
  }
}
