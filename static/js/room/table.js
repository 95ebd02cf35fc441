/** @import { Controls } from "../board/pointer.js" */
/** @import { Board, Move, State, Step } from "../types.js" */
/** @import { Session } from "./session.js" */

import { listenToKeys } from "../board/keyboard.js";
import { endsRound } from "../board/pace.js";
import { StepPlayer } from "../board/player.js";
import { listenToPointer } from "../board/pointer.js";
import { Speaker } from "../board/speaker.js";
import { BoardView } from "../board/view.js";
import { el, setAttributes } from "../dom.js";
import { t } from "../texts.js";
import { Caption } from "./caption.js";
import { RoundSummary } from "./round-summary.js";
import { Story } from "./story.js";
import { namesOf, nearSide } from "./voice.js";

/** @typedef {{state: State, board: Board, steps: Step[]}} Change */

/** The live board, with the words and sounds that go with it. It fills the box that it is given. */
export class Table {
  #session;
  #view;
  /** @type {StepPlayer<Change>} */
  #player;
  #caption = new Caption();
  #summary = new RoundSummary();
  #speaker = new Speaker();
  #story;
  /** The state that the story leads to. */
  #told;
  /** @type {Move | null} the pit under the pointer or the focus */
  #aim = null;
  #heard = false;

  /**
   * @param {Session} session
   * @param {State} state
   * @param {() => void} onShown
   */
  constructor(session, state, onShown) {
    const count = state.board.pits.south.length;
    this.#session = session;
    this.#told = state;
    this.#story = new Story(state.last_move, session);
    this.#caption.begin(this.#story);
    /** The state that the board shows. It trails the session's while seeds are falling. */
    this.shown = state;
    this.#view = new BoardView(count, { live: true });
    this.#player = new StepPlayer(this.#view, {
      onStart: (/** @type {Change} */ change) => this.#begin(change.state),
      onStep: (step, position, duration) => this.#step(step, position, duration),
      onEnd: (change) => {
        this.#end(change);
        onShown();
      },
    });

    const board = this.#view.element;
    const stage = el("div", { class: "board-stage" }, board, this.#summary.element);
    const words = el("div", { class: "table-words" }, this.#caption.element);
    setAttributes(board, { role: "group", "aria-label": t("board.label", { count }) });
    this.element = el("div", { class: "table" }, stage, words, this.#caption.spoken);

    /** @type {Controls} */
    const controls = {
      occupied: () => this.sowing || this.#summary.shown,
      skip: () => {
        this.#summary.hide();
        this.#player.skip();
      },
      play: (move) => {
        if (this.#isPlayable(move)) session.play(move.pit);
      },
      aim: (move) => {
        this.#aim = move;
        this.#preview();
      },
    };
    listenToPointer(stage, controls);
    listenToKeys(board, controls);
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

  /** @param {Move | null} hint the move to recommend */
  render(hint) {
    const { moves, sending } = this.#session;
    const marks = { playable: moves, sending, best: hint };
    this.#view.mark({ last: this.#told.last_move, ...(this.sowing ? {} : marks) });
    this.#preview();
    // Screen readers hold back a busy element's announcements, and read them when it is done.
    setAttributes(this.element, { "data-version": this.shown.version, "aria-busy": String(this.sowing) });
  }

  /** @param {Move} move */
  #isPlayable({ side, pit }) {
    return !this.sowing && this.#session.moves.some((move) => move.side === side && move.pit === pit);
  }

  #preview() {
    const { legal, landings } = this.shown;
    const aim = this.#aim;
    this.#view.preview((aim && this.#isPlayable(aim) && landings?.[legal.indexOf(aim.pit)]) || null);
  }

  /** @param {State} state */
  #begin(state) {
    // A change that leaves the board alone leaves its explanation too.
    if (state.turn_id === this.#told.turn_id) return;
    this.#told = state;
    this.#heard = false;
    this.#story = new Story(state.last_move, this.#session);
    this.#caption.begin(this.#story);
    this.render(null);
  }

  /**
   * @param {Step} step
   * @param {Board} position
   * @param {number} duration
   */
  #step(step, position, duration) {
    const seen = duration > 0;
    this.#story.add(step, position);
    if (endsRound(step)) {
      this.#story.addClosedPits(this.#told.board);
      this.#summary.show(position, this.#told.board, namesOf(this.#session));
    } else if (seen) {
      this.#summary.hide();
    }
    this.#caption.show(this.#story, seen);
    // A move that is not animated still makes one sound.
    if (seen || (!this.#heard && step.type === "sow")) {
      this.#heard = true;
      this.#speaker.play(step, duration);
    }
  }

  /** @param {Change} change */
  #end({ state }) {
    if (state.turn_id !== this.shown.turn_id && state.last_move) this.#caption.say(this.#story.summary(state.board));
    this.shown = state;
  }
}
