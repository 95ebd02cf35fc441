/** @import { Board, Step } from "../protocol.js" */
/** @import { Position } from "./position.js" */
/** @import { BoardView } from "./view.js" */

import { pref } from "../prefs.js";
import { beatsOf } from "./pace.js";
import { applyStep, positionOf } from "./position.js";

/** Shorter steps are drawn together. No eye follows them, and a slow phone needs the frames between for the hand. */
const SHORTEST_STEP_MS = 60;
/** A viewer who is further behind than this many changes jumps ahead. One turn of Congkak can have dozens. */
const LONGEST_QUEUE = 60;
/** The part of a capture's time in which its seeds lie ringed, so that the eye finds them before they go. */
const WARNING = 0.4;

const GLIDE_MS = 350;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Plays changes on a board one after another, step by step.
 * @template {{board: Board, steps: Step[], from?: Board, glide?: boolean, isSeen?: boolean}} Change `from` is where the
 *   steps start, if not at the board before. With `glide`, seeds that no step moves fly straight to their places. The
 *   steps of one that `isSeen` are told, and not animated
 */
export class StepPlayer {
  #view;
  #listener;
  /** @type {Change[]} */
  #queue = [];
  /** @type {Board | null} */
  #shown = null;
  #skipped = false;
  #endPause = () => {};
  /** Whether the view is behind the newest change. */
  busy = false;

  /**
   * @param {BoardView} view
   * @param {object} listener hears of every step, even of those that are not animated
   * @param {(change: Change) => void} listener.onStart
   * @param {(step: Step, position: Position, duration: number) => void} listener.onStep `duration` is 0 if unseen
   * @param {(change: Change) => void} listener.onEnd
   */
  constructor(view, listener) {
    this.#view = view;
    this.#listener = listener;
    document.addEventListener("visibilitychange", () => this.skip());
  }

  /** @param {Change} change a new board, and the steps that lead to it from the one before */
  push(change) {
    this.#queue.push(change);
    if (!this.busy) this.#drain();
    else if (this.#queue.length > LONGEST_QUEUE) this.skip();
  }

  /** Goes straight to the newest board. */
  skip() {
    this.#skipped = this.busy;
    this.#endPause();
  }

  async #drain() {
    for (let change = this.#queue.shift(); change; change = this.#queue.shift()) {
      this.busy = true;
      this.#skipped ||= Boolean(change.isSeen);
      this.#listener.onStart(change);
      const from = change.from ?? this.#shown;
      if (change.from) this.#view.draw(change.from);
      try {
        if (from && change.steps.length > 0) await this.#play(positionOf(from), change);
      } catch (error) {
        // A step that cannot be drawn must not keep the true board from showing.
        console.error(error);
      }
      this.#shown = change.board;
      this.#view.draw(change.board, change.glide && !this.#skipping() && pref("speed") !== "instant" ? GLIDE_MS : 0);
      this.busy = this.#queue.length > 0;
      this.#skipped &&= this.busy;
      this.#listener.onEnd(change);
    }
  }

  /**
   * @param {Position} position
   * @param {Change} change
   */
  async #play(position, { board, steps }) {
    const beats = beatsOf(steps, pref("speed"), position);
    let owed = 0;
    for (const [index, step] of steps.entries()) {
      // Pits must reopen before seeds are put in them.
      if (step.type === "refill") position.open = board.open;
      applyStep(position, step);
      // One waiting move is usual, as against the computer. More mean that the viewer is falling behind.
      owed += beats[index] / Math.max(1, this.#queue.length);
      const duration = owed < SHORTEST_STEP_MS || this.#skipping() ? 0 : owed;
      this.#listener.onStep(step, position, duration);
      if (duration === 0) {
        this.#view.carry(step, 0);
        continue;
      }
      owed = 0;
      await this.#animate(step, duration);
      if (!this.#skipping()) this.#view.tally(position);
    }
  }

  /**
   * @param {Step} step
   * @param {number} duration
   */
  async #animate(step, duration) {
    const warning = step.type === "capture" || step.type === "four" ? duration * WARNING : 0;
    this.#view.point(step);
    if (warning > 0) await this.#pause(warning);
    this.#view.carry(step, duration - warning);
    if (!this.#skipping()) await this.#pause(duration - warning);
  }

  #skipping() {
    return this.#skipped || document.hidden || reducedMotion.matches;
  }

  /**
   * @param {number} duration
   * @returns {Promise<void>}
   */
  #pause(duration) {
    return new Promise((resolve) => {
      this.#endPause = resolve;
      setTimeout(resolve, duration);
    });
  }
}
