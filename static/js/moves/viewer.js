/** @import { Board, PlayedMove, Step } from "../protocol.js" */
/** @import { Reader } from "../words/voice.js" */
/** @import { Tree } from "./tree.js" */

import { isMeantElsewhere } from "../board/keyboard.js";
import { StepPlayer } from "../board/player.js";
import { makeStage } from "../board/size.js";
import { playSound } from "../board/speaker.js";
import { BoardView } from "../board/view.js";
import { tool } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { t } from "../texts.js";
import { Story } from "../words/story.js";
import { namesOf, nearSide } from "../words/voice.js";
import { Boards } from "./boards.js";
import { lineFrom } from "./tree.js";

/** A board that steps through a tree, by its buttons or, while it is in view, by the arrows, Home and End. */
export class Viewer {
  /** The node last asked for. */
  cursor = 0;
  /** @type {PlayedMove | null} the move that led there, once it is on show */
  ply = null;
  /** @type {unknown} why the last node that was asked for did not come */
  failure = null;
  words = el("p", { class: "told", role: "status" });
  #reader;
  #onChange;
  /** @type {StepPlayer<{board: Board, steps: Step[], from?: Board, glide: boolean, done: () => void}>} */
  #player;
  /** Counts requests, so that a slow one cannot overrule a later one. */
  #request = 0;
  #shown = 0;
  /** @type {Promise<void>} */
  #settled = Promise.resolve();
  /** @type {Record<string, () => number | undefined>} */
  #keys = {
    Home: () => 0,
    ArrowLeft: () => this.tree.nodes[this.cursor].parent,
    ArrowRight: () => this.tree.nodes[this.cursor].next[0],
    End: () => lineFrom(this.tree, this.cursor).pop(),
  };
  tools = /** @type {const} */ (["first", "back", "forward", "last"]).map((name, index) =>
    tool(name, name, t(`moves.${name}`), () => this.#press(Object.keys(this.#keys)[index])),
  );

  /**
   * @param {Tree} tree
   * @param {Reader} reader
   * @param {() => void} onChange
   * @param {{live?: boolean}} [options]
   */
  constructor(tree, reader, onChange, options) {
    this.tree = tree;
    this.boards = new Boards(tree);
    this.#reader = reader;
    this.#onChange = onChange;
    this.view = new BoardView(tree.start.position.pits.south.length, options);
    this.view.orient(nearSide(reader), namesOf(reader));
    this.stage = makeStage(this.view.element);
    this.#player = new StepPlayer(this.view, {
      onStart: () => {},
      onStep: (step, _position, duration) => duration > 0 && playSound(step, duration),
      onEnd: ({ done }) => done(),
    });
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (this.stage.offsetParent === null || isMeantElsewhere(event) || !(event.key in this.#keys)) return;
      event.preventDefault();
      this.#press(event.key);
    };
    addEventListener("keydown", onKey, true);
  }

  get sowing() {
    return this.#player.busy;
  }

  /** @param {Tree} tree to step through from now on */
  open(tree) {
    this.tree = tree;
    this.boards = new Boards(tree);
    this.cursor = this.#shown = Math.min(this.cursor, tree.length);
    this.view.orient(nearSide(this.#reader), namesOf(this.#reader));
  }

  skip() {
    this.#player.skip();
  }

  /**
   * @param {number} id
   * @param {boolean} [sow] whether to play its move out, or only show what that left
   * @returns {Promise<boolean>} whether it got there, and nothing else was asked for meanwhile
   */
  async go(id, sow = false) {
    const request = ++this.#request;
    [this.cursor, this.ply, this.failure] = [id, null, null];
    this.skip();
    this.#render();
    const wanted = Promise.all([this.boards.get(this.tree.nodes[id].parent), this.boards.get(id)]);
    const [before, ply] = await wanted.catch((failure) => {
      if (request === this.#request) [this.cursor, this.failure] = [this.#shown, failure];
      return [];
    });
    await this.#settled;
    if (request !== this.#request) return false;
    if (!before || !ply) {
      setText(this.words, t("moves.failed"));
      this.#render();
      return false;
    }

    [this.#shown, this.ply] = [id, ply];
    setText(this.words, id === 0 ? t("moves.start") : Story.whole(before.board, ply, this.#reader).text);
    this.view.mark({ last: ply.move });
    const change = id > 0 && sow ? { from: before.board, steps: ply.steps, glide: false } : { steps: [], glide: true };
    this.#settled = new Promise((done) => this.#player.push({ ...change, board: ply.board, done }));
    this.#render();
    await this.#settled;
    this.#render();
    return request === this.#request;
  }

  /** @param {string} key */
  #press(key) {
    const id = this.#keys[key]() ?? this.cursor;
    if (id !== this.cursor) this.go(id, key === "ArrowRight");
  }

  /** To be called when the tree has grown. */
  renderTools() {
    Object.values(this.#keys).forEach((target, index) => {
      setAttributes(this.tools[index], { "aria-disabled": String((target() ?? this.cursor) === this.cursor) });
    });
  }

  #render() {
    this.renderTools();
    setAttributes(this.stage, { "data-at": this.ply && !this.sowing ? this.cursor : null });
    this.#onChange();
  }
}
