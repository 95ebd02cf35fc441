/** @import { Board, Step } from "../types.js" */
/** @import { Position } from "./position.js" */
/** @import { BoardView } from "./view.js" */

import { applyStep, positionOf } from "./position.js";

/** How long each kind of step stays in view at full length, in milliseconds. */
const BEATS = { lift: 320, sow: 220, capture: 600, four: 600, sweep: 180, refill: 110, note: 500 };
/** A move that would take longer than this is played faster. */
const LONGEST_MOVE_MS = 7000;
/** Steps shorter than a frame are drawn together. */
const FRAME_MS = 16;
/** A viewer who is further behind than this many changes jumps ahead. */
const LONGEST_QUEUE = 4;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Step} step */
const beatOf = (step) => BEATS[step.type] ?? 0;

/**
 * Plays changes on a board one after another, step by step.
 * @template {{board: Board, steps: Step[]}} Change
 */
export class StepPlayer {
  #view;
  #listener;
  /** @type {Change[]} */
  #queue = [];
  /** @type {Board | null} */
  #shown = null;
  #endPause = () => {};
  /** Whether the view is behind the newest change. */
  busy = false;

  /**
   * @param {BoardView} view
   * @param {object} listener hears of every step, even of those that are not animated
   * @param {(change: Change) => void} listener.onStart
   * @param {(step: Step, position: Position) => void} listener.onStep
   * @param {(change: Change) => void} listener.onEnd
   */
  constructor(view, listener) {
    this.#view = view;
    this.#listener = listener;
    document.addEventListener("visibilitychange", () => this.#endPause());
  }

  /** @param {Change} change a new board, and the steps that lead to it from the one before */
  push(change) {
    this.#queue.push(change);
    if (!this.busy) this.#drain();
  }

  async #drain() {
    for (let change = this.#queue.shift(); change; change = this.#queue.shift()) {
      this.busy = true;
      this.#listener.onStart(change);
      try {
        if (this.#shown && change.steps.length > 0) await this.#play(positionOf(this.#shown), change);
      } catch (error) {
        // A step that cannot be drawn must not keep the true board from showing.
        console.error(error);
      }
      this.#shown = change.board;
      this.#view.point(null);
      this.#view.draw(change.board);
      this.busy = this.#queue.length > 0;
      this.#listener.onEnd(change);
    }
  }

  /**
   * @param {Position} position
   * @param {Change} change
   */
  async #play(position, { board, steps }) {
    const fullLength = steps.reduce((sum, step) => sum + beatOf(step), 0);
    const pace = Math.min(1, LONGEST_MOVE_MS / fullLength);
    let owed = 0;
    for (const step of steps) {
      // Pits must reopen before seeds are put in them.
      if (step.type === "refill") position.open = board.open;
      applyStep(position, step);
      this.#listener.onStep(step, position);
      owed += (beatOf(step) * pace) / (1 + this.#queue.length);
      if (owed < FRAME_MS || this.#skipping()) continue;
      this.#view.draw(position);
      this.#view.point(step, position.hand);
      await this.#pause(owed);
      owed = 0;
    }
  }

  #skipping() {
    return document.hidden || reducedMotion.matches || this.#queue.length > LONGEST_QUEUE;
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
