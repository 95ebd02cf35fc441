/** @import { RoomReplay } from "../replay/room.js" */
/** @import { Board, Movement, State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { request } from "../api.js";
import { button } from "../controls.js";
import { setText } from "../dom.js";
import { t } from "../texts.js";
import { Missed } from "./missed.js";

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
   * @param {boolean} sown whether its last move was played out
   */
  async see(state, sown) {
    this.problem = "";
    if (!this.#missed.see(state, sown)) return;
    const path = `rooms/${this.#session.id}/history?game_number=${state.game_number}&from=${state.ply - 1}&count=1`;
    // The true board is already on show, so a failure costs only the animation.
    const page = await request(path).catch(console.warn);
    if (page?.plies[0]) this.#listener.onMissed(state, page.board, page.plies[0]);
  }

  /** @param {State} shown */
  render(shown) {
    const { state, pending } = this.#session;
    if (state) this.#replay?.follow(state);
    // Whoever moves has caught up.
    if (pending) this.#missed.from = null;
    const { from } = this.#missed;
    this.offer.hidden = from === null;
    if (from !== null) setText(this.offer, t("missed.show", { count: shown.ply - from }));
  }

  #catchUp() {
    const { from } = this.#missed;
    if (from !== null) this.#use((replay) => replay.catchUp(from));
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
      this.#missed.from = null;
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
