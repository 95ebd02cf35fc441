/** @import { Controls } from "../board/pointer.js" */
/** @import { Board, Movement, State, Step } from "../protocol.js" */
/** @import { RowPit } from "../board/position.js" */
/** @import { Session } from "./session.js" */

import { listenToKeys } from "../board/keyboard.js";
import { endsRound } from "../board/pace.js";
import { StepPlayer } from "../board/player.js";
import { listenToPointer } from "../board/pointer.js";
import { makeStage } from "../board/size.js";
import { playSound } from "../board/speaker.js";
import { BoardView } from "../board/view.js";
import { el, setAttributes } from "../dom.js";
import { t } from "../texts.js";
import { Story } from "../words/story.js";
import { namesOf, nearSide } from "../words/voice.js";
import { Caption } from "./caption.js";
import { Choices } from "./choices.js";
import { Hint } from "./hint.js";
import { Past } from "./past.js";
import { RoundSummary } from "./round-summary.js";

/** @typedef {Movement & {state: State, board: Board, from?: Board, glide?: boolean, isLive?: boolean, isSeen?: boolean}} Change */

/** The live board, with the words and sounds that go with it. */
export class Table {
  #session;
  #view;
  /** @type {StepPlayer<Change>} */
  #player;
  #caption = new Caption();
  #summary = new RoundSummary();
  #choices;
  #hint;
  #past;
  /** What gives way to a replay. */
  #live;
  #onShown;
  #story;
  /** The state that the story leads to. */
  #told;
  /** @type {RowPit | null} the pit under the pointer or the focus */
  #aim = null;
  #heard = false;
  #unspoken = false;

  /**
   * @param {Session} session
   * @param {State} state
   * @param {() => void} onShown
   */
  constructor(session, state, onShown) {
    const count = state.board.pits.south.length;
    this.#session = session;
    this.#onShown = onShown;
    this.#choices = new Choices(session, onShown);
    this.#past = new Past(session, {
      onLastMove: (...move) => this.#showAgain(...move),
      onChange: onShown,
    });
    this.#hint = new Hint(session, onShown);
    /** For the room's bar. */
    this.controls = el("div", { class: "table-controls" }, this.#hint.button, ...this.#choices.elements);
    this.movesPanel = this.#past.panel;
    this.#told = state;
    this.#story = Story.of(state, session);
    this.#caption.begin(this.#story);
    /** The state that the board shows. It trails the session's while seeds are falling. */
    this.shown = state;
    this.#view = new BoardView(count, { live: true });
    this.#player = new StepPlayer(this.#view, {
      onStart: (/** @type {Change} */ change) => this.#begin(change),
      onStep: (step, position, duration) => {
        this.#step(step, position, duration);
        // The round's score takes the place of the words.
        if (endsRound(step)) onShown();
      },
      onEnd: (change) => {
        this.#end(change);
        onShown();
      },
    });

    const board = this.#view.element;
    const stage = makeStage(board);
    const told = el("div", { class: "captions" }, this.#caption.element, this.#past.offer);
    /** What is said under the board. The room adds its prompts. */
    this.words = el("div", { class: "table-words" }, told, this.#summary.element);
    this.#live = [stage, told, this.controls];
    setAttributes(board, { role: "group", "aria-label": t("board.label", { count }) });
    this.element = el("div", { class: "table" }, stage, this.#past.card, this.words, this.#caption.spoken);

    /** @type {Controls} */
    const controls = {
      occupied: () => this.sowing,
      skip: () => {
        this.#player.skip();
        this.#choices.cancel();
      },
      play: (move) => {
        if (this.#isPlayable(move)) this.#choices.choose(move);
      },
      aim: (move) => {
        this.#aim = move;
        this.#preview();
      },
    };
    listenToPointer(stage, controls);
    listenToKeys(board, controls);
    document.addEventListener("visibilitychange", () => {
      if (!this.sowing) this.#past.see(this.shown, false);
      onShown();
    });
  }

  get replaying() {
    return this.#past.replaying;
  }

  get sowing() {
    return this.#player.busy;
  }

  /**
   * @param {State} state
   * @param {Movement} [movement]
   */
  show(state, movement) {
    this.#view.orient(nearSide(this.#session), namesOf(this.#session));
    const [glide, isLive] = [state.ply < this.#told.ply, Boolean(movement)];
    this.#player.push({ steps: [], ...movement, state, board: state.board, glide, isLive });
    if (this.#past.replaying) this.#player.skip();
  }

  /** Gives the keyboard a place to carry on from. */
  focus() {
    const controls = this.#past.moves?.active ? this.#past.moves.bar : this.#view.element;
    const first = controls.querySelector('[aria-disabled="false"]') ?? controls.querySelector("button");
    if (first instanceof HTMLElement) first.focus();
  }

  render() {
    this.#past.render(this.shown);
    this.#renderReplay();
    this.#hint.render(this.shown, this.sowing || this.#choices.picking);
    this.#choices.render(!this.sowing && !this.#past.replaying);
    this.#caption.since(this.#past.when(this.#told));
    this.#caption.prompt(this.#past.problem || this.#hint.text || this.#choices.prompt);
    setAttributes(this.#view.element, { "data-picking": this.#choices.picking });
    const marks = { playable: this.#playable, sending: this.#session.sending, best: this.#hint.move };
    this.#view.mark({ last: this.#told.last_move, ...(this.sowing ? {} : marks) });
    this.#preview();
    // Screen readers hold back a busy element's announcements, and read them when it is done.
    setAttributes(this.element, { "data-version": this.shown.version, "aria-busy": String(this.sowing) });
  }

  get #playable() {
    return this.sowing || this.#past.replaying ? [] : this.#choices.pits;
  }

  /** @param {RowPit} move */
  #isPlayable({ side, pit }) {
    return this.#playable.some((move) => move.side === side && move.pit === pit);
  }

  #preview() {
    const { legal, landings } = this.shown;
    const aim = this.#choices.picking ? null : this.#aim;
    this.#view.preview((aim && this.#isPlayable(aim) && landings?.[legal.indexOf(aim.pit)]) || null);
  }

  #renderReplay() {
    const { moves, replaying } = this.#past;
    for (const part of this.#live) part.hidden = replaying;
    if (!moves) return;
    const { stage, words } = moves.viewer;
    if (!replaying) for (const part of [stage, words, moves.bar]) part.remove();
    if (!replaying || stage.isConnected) return;
    this.words.before(stage);
    this.words.prepend(words);
    this.controls.after(moves.bar);
  }

  /**
   * Plays the last move over again, unless something has happened since.
   * @param {State} after
   * @param {Board} from
   * @param {Movement} movement
   * @param {boolean} isSeen whether the reader saw it before, and so wants only its words
   */
  #showAgain(after, from, movement, isSeen) {
    const state = this.shown;
    const isOccupied = this.sowing || this.#session.pending || this.#choices.picking || this.#past.replaying;
    if (state.turn_id !== after.turn_id || isOccupied) return;
    this.#player.push({ ...movement, state, board: state.board, from, isSeen });
    this.#onShown();
  }

  /** @param {Change} change */
  #begin(change) {
    const { state, from } = change;
    const story = (from || state.turn_id !== this.#told.turn_id) && Story.of(state, this.#session, change);
    const follows = !from && state.ply > this.#told.ply;
    this.#told = state;
    // A change that leaves the board alone leaves its explanation too.
    if (!story) {
      this.#story.reword();
      this.#caption.show(this.#story, false);
      return;
    }
    this.#heard = Boolean(change.isSeen);
    this.#unspoken = true;
    this.#story = story;
    // A player reads it until they play on themselves.
    const { seats } = this.#session;
    const isOthers = seats.length === 1 && state.last_move?.side !== seats[0];
    if (!follows || !isOthers) this.#summary.hide();
    this.#caption.begin(story, follows);
    this.render();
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
      this.#summary.show(position, this.#told, this.#session);
    }
    this.#caption.show(this.#story, seen);
    // A move that is not animated still makes one sound.
    if (seen || (!this.#heard && step.type === "sow")) {
      this.#heard = true;
      playSound(step, duration);
    }
  }

  /** @param {Change} change */
  #end({ state, isLive = false }) {
    if (this.#unspoken && this.#story.text) this.#caption.say(this.#story.summary(state.board));
    this.#unspoken = false;
    this.shown = state;
    if (state.status === "finished") this.#summary.hide();
    this.#past.see(state, isLive);
  }
}
