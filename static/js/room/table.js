/** @import { Board, Move, State, Step } from "../types.js" */
/** @import { Session } from "./session.js" */

import { StepPlayer } from "../board/player.js";
import { BoardView } from "../board/view.js";
import { el, setAttributes, setText } from "../dom.js";
import { Story } from "./story.js";
import { namesOf, nearSide } from "./voice.js";

/** @typedef {{state: State, board: Board, steps: Step[]}} Change */

/** The live board, and the line under it that explains the last move. */
export class Table {
  #session;
  #view;
  /** @type {StepPlayer<Change>} */
  #player;
  #line = el("p", { class: "story", "aria-live": "polite" });
  #story;
  #toldTurn = -1;

  /**
   * @param {Session} session
   * @param {State} state
   * @param {() => void} onShown
   */
  constructor(session, state, onShown) {
    this.#session = session;
    this.#story = new Story(null, session);
    /** The state that the board shows. It trails the session's while seeds are falling. */
    this.shown = state;
    this.#view = new BoardView(state.board.pits.south.length, ({ pit }) => session.play(pit));
    this.#player = new StepPlayer(this.#view, {
      onStart: (/** @type {Change} */ change) => this.#begin(change.state),
      onStep: (step, position) => {
        this.#story.add(step, position);
        setText(this.#line, this.#story.text);
      },
      onEnd: (change) => {
        this.shown = change.state;
        onShown();
      },
    });
    this.element = el("div", { class: "table" }, this.#view.element, this.#line);
  }

  get sowing() {
    return this.#player.busy;
  }

  /**
   * @param {State} state
   * @param {Step[]} [steps]
   */
  show(state, steps = []) {
    this.#view.orient(nearSide(this.#session), namesOf(this.#session));
    this.#player.push({ state, board: state.board, steps });
  }

  /** @param {Move | null} hint */
  render(hint) {
    const { moves, sending } = this.#session;
    this.#view.mark(this.sowing ? {} : { playable: moves, last: this.shown.last_move, sending, best: hint });
    setAttributes(this.element, { "data-version": this.shown.version, "aria-busy": String(this.sowing) });
  }

  /** @param {State} state */
  #begin(state) {
    // A change that leaves the board alone leaves its explanation too.
    if (state.turn_id === this.#toldTurn) return;
    this.#toldTurn = state.turn_id;
    this.#story = new Story(state.last_move, this.#session);
    setText(this.#line, this.#story.text);
  }
}
