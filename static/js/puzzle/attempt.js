/** @import { Controls } from "../board/pointer.js" */
/** @import { Board, ListedPuzzle, Move, PlayedMove, PuzzleAnswer, Side } from "../protocol.js" */

import { request } from "../api.js";
import { listenToKeys } from "../board/keyboard.js";
import { StepPlayer } from "../board/player.js";
import { listenToPointer } from "../board/pointer.js";
import { makeStage } from "../board/size.js";
import { playSound } from "../board/speaker.js";
import { BoardView } from "../board/view.js";
import { setAttributes } from "../dom.js";
import { keepInTab, readFromTab } from "../storage.js";
import { t } from "../texts.js";
import { Story } from "../words/story.js";
import { namesOf } from "../words/voice.js";

/** @typedef {{board: Board, moves: Move[], legal: number[], hint: number | null, turnsLeft: number | null}} Place */

const READER = { seats: /** @type {Side[]} */ (["south"]), level: null };

/** A try at a puzzle, on a live board. The server judges each move and answers it. */
export class Attempt {
  /** @type {"fresh" | PuzzleAnswer["standing"]} */
  standing = "fresh";
  /** The best that could be had after the last move. */
  reach = 0;
  /** What the last move and its answer did. */
  story = "";
  /** @type {unknown} why the last move got no answer */
  failure = null;
  isHinted = false;
  isBusy = false;
  /** @type {Place} where the right moves have led. A wrong one is shown, and leaves this as it is */
  place;
  /** @type {{shown: Move[], sequel: Move[]}} a wrong move with its answer, and how best play would go on */
  refutation = { shown: [], sequel: [] };
  #puzzle;
  #onChange;
  #view;
  /** @type {StepPlayer<Omit<PlayedMove, "move"> & {glide?: boolean, done?: () => void}>} */
  #player;
  /** @type {Move | undefined} */
  #last;

  /**
   * @param {ListedPuzzle} puzzle
   * @param {() => void} onChange
   */
  constructor(puzzle, onChange) {
    const { position: board, legal, best } = puzzle;
    const count = board.pits.south.length;
    this.#puzzle = puzzle;
    this.#onChange = onChange;
    this.place = { board, moves: [], legal, hint: best, turnsLeft: puzzle.aim === "bank" ? puzzle.turns : null };
    const kept = JSON.parse(readFromTab(puzzle.id) ?? "null");
    if (kept) [this.standing, this.place] = kept;
    this.#view = new BoardView(count, { live: true });
    this.#view.orient("south", namesOf(READER));
    this.#player = new StepPlayer(this.#view, {
      onStart: () => {},
      onStep: (step, _position, duration) => duration > 0 && playSound(step, duration),
      onEnd: ({ done }) => done?.(),
    });
    this.stage = makeStage(this.#view.element);
    setAttributes(this.#view.element, { role: "group", "aria-label": t("board.label", { count }) });
    /** @type {Controls} */
    const controls = {
      occupied: () => this.#player.busy,
      skip: () => this.#player.skip(),
      play: ({ side, pit }) => side === "south" && this.#playable.includes(pit) && this.#play(pit),
      aim: () => {},
    };
    listenToPointer(this.stage, controls);
    listenToKeys(this.#view.element, controls);
    this.#player.push({ board: this.place.board, steps: [] });
    this.#mark();
  }

  get #playable() {
    return this.isBusy || this.standing === "wrong" || this.standing === "solved" ? [] : this.place.legal;
  }

  /** Every move so far, right or wrong. */
  get moves() {
    return [...this.place.moves, ...(this.standing === "wrong" ? this.refutation.shown : [])];
  }

  /** Goes back to before the wrong move. */
  retry() {
    if (this.isBusy || this.standing !== "wrong") return;
    [this.standing, this.story, this.#last] = ["fresh", "", undefined];
    this.#player.push({ board: this.place.board, steps: [], glide: true });
    this.#change();
  }

  hint() {
    this.retry();
    this.isHinted = this.#playable.length > 0;
    this.#change();
  }

  /** @param {number} pit */
  async #play(pit) {
    [this.isBusy, this.isHinted, this.failure, this.story] = [true, false, null, ""];
    this.#change({ side: "south", pit });
    try {
      await this.#show(await request(`puzzles/${this.#puzzle.id}/moves`, { moves: [...this.place.moves, pit] }));
    } catch (failure) {
      this.failure = failure;
    }
    this.isBusy = false;
    this.#change();
  }

  /** @param {PuzzleAnswer} answer */
  async #show({ standing, plies, sequel, reach, legal, hint, turns_left }) {
    let { board } = this.place;
    for (const ply of plies) {
      [this.story, this.#last] = [Story.whole(board, ply, READER).text, ply.move ?? undefined];
      this.#change();
      await new Promise((done) => this.#player.push({ ...ply, done: () => done(null) }));
      board = ply.board;
    }
    [this.standing, this.reach] = [standing, reach];
    this.refutation = { shown: plies.flatMap((ply) => ply.move ?? []), sequel };
    if (standing === "wrong") return;
    this.place = { board, moves: [...this.place.moves, ...this.refutation.shown], legal, hint, turnsLeft: turns_left };
    keepInTab(this.#puzzle.id, JSON.stringify([standing, this.place]));
  }

  /** @param {{side: Side, pit: number}} [sending] */
  #mark(sending) {
    const side = /** @type {const} */ ("south");
    const best = this.isHinted ? { side, pit: this.place.hint } : null;
    this.#view.mark({ playable: this.#playable.map((pit) => ({ side, pit })), last: this.#last, sending, best });
  }

  /** @param {{side: Side, pit: number}} [sending] */
  #change(sending) {
    this.#mark(sending);
    this.#onChange();
  }
}
