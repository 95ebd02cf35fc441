/** @import { Reader } from "../words/voice.js" */
/** @import { Board, PlayedMove, Step } from "../protocol.js" */
/** @import { Source } from "./pages.js" */

import { isMeantElsewhere } from "../board/keyboard.js";
import { endsRound } from "../board/pace.js";
import { StepPlayer } from "../board/player.js";
import { applyStep, positionOf } from "../board/position.js";
import { makeStage, makeTable } from "../board/size.js";
import { Speaker } from "../board/speaker.js";
import { BoardView } from "../board/view.js";
import { openSheet, tool } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../texts.js";
import { Story } from "../words/story.js";
import { namesOf, nearSide } from "../words/voice.js";
import { MoveList } from "./list.js";
import { Pages } from "./pages.js";

/** Time to take in one move before the next plays by itself. */
const REST_MS = 1100;

/**
 * @param {Board} before
 * @param {PlayedMove} ply
 * @param {Reader} reader
 */
function storyOf(before, ply, reader) {
  const story = new Story(ply, reader);
  const position = positionOf(before);
  for (const step of ply.steps) {
    applyStep(position, step);
    story.add(step, position);
    if (endsRound(step)) story.addClosedPits(ply.board);
  }
  return story.text;
}

/**
 * A game's past on a board that is only a picture. Its owner loads css/replay.css, gives `element` a box to fill,
 * places `bar`, and calls `open`. While `element` is on the page, the arrows, Home and End step through the game.
 */
export class Replay {
  /** How many moves lead to the board on show. */
  number = 0;
  /** @type {Board | null} the board on show */
  board = null;
  #reader;
  #listener;
  #view;
  /** @type {StepPlayer<{board: Board, steps: Step[], from?: Board, glide: boolean, done: () => void}>} */
  #player;
  /** @type {{source: Source, pages: Pages} | null} */
  #game = null;
  /** The move last asked for, which may still be loading. */
  #wanted = 0;
  /** Counts requests, so that a slow one cannot overrule a later one. */
  #request = 0;
  /** @type {Promise<void>} */
  #settled = Promise.resolve();
  #playing = false;
  #place = el("strong");
  #words = el("span");
  #back = tool("back", "back", t("replay.back"), () => this.step(-1));
  #forward = tool("forward", "forward", t("replay.forward"), () => this.step(1));
  #toggle = tool("play", "play", t("replay.play"), () => (this.#playing ? this.pause() : this.play()));

  /**
   * @param {number} pitCount
   * @param {Reader} reader
   * @param {object} [listener]
   * @param {() => void} [listener.onChange] another board is on show
   * @param {() => Node[]} [listener.extras] what to put under the move list
   */
  constructor(pitCount, reader, listener = {}) {
    const speaker = new Speaker();
    this.#reader = reader;
    this.#listener = listener;
    this.#view = new BoardView(pitCount);
    this.#player = new StepPlayer(this.#view, {
      onStart: () => {},
      onStep: (step, _position, duration) => duration > 0 && speaker.play(step, duration),
      onEnd: ({ done }) => done(),
    });
    this.list = new MoveList(reader, (number) => {
      this.list.element.closest("dialog")?.close("picked");
      this.go(number, true);
    });

    const stage = makeStage(this.#view.element);
    const badge = el("span", { class: "replay-badge" }, t("replay.badge"));
    const line = el("p", { role: "status" }, badge, " ", this.#place, " ", this.#words);
    const words = el("div", { class: "stories", role: "group", tabindex: 0, "aria-label": t("replay.badge") }, line);
    const list = tool("move-list", "list", t("replay.list"), () => this.openList());
    this.element = makeTable("replay", stage, el("div", { class: "table-words" }, words));
    this.bar = el("div", { class: "replay-bar" }, list, this.#back, this.#toggle, this.#forward);
    stage.addEventListener("click", () => this.#player.skip());
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  get total() {
    return this.#game?.source.moves.length ?? 0;
  }

  /**
   * Shows a game, and forgets the one before.
   * @param {Source} source
   * @param {number} [number] of the move after which to start
   */
  open(source, number = 0) {
    this.#game = { source, pages: new Pages(source) };
    this.#view.orient(nearSide(this.#reader), namesOf(this.#reader));
    return this.go(number);
  }

  /**
   * @param {number} number of a move, from 1; 0 for the start
   * @param {boolean} [sow] whether to play that move out, or only show what it left
   * @returns {Promise<boolean>} whether it got there, and nothing else was asked for meanwhile
   */
  go(number, sow = false) {
    this.#playing = false;
    return this.#show(number, sow);
  }

  /** @param {1 | -1} by */
  step(by) {
    const number = this.#wanted + by;
    if (number >= 0 && number <= this.total) this.go(number, by > 0);
  }

  /** Plays on, from the start if there is no more. Resolves to whether it reached the end. */
  async play() {
    let going = true;
    this.#playing = true;
    for (let number = this.#wanted < this.total ? this.#wanted + 1 : 0; going && number <= this.total; number++) {
      const shown = this.#show(number, true);
      const request = this.#request;
      if (await shown) await new Promise((resolve) => setTimeout(resolve, REST_MS));
      if (request !== this.#request) return false;
      going = await shown;
    }
    this.pause();
    return going;
  }

  /** Lets the move on show finish, and starts no other. */
  pause() {
    this.#playing = false;
    this.#request += 1;
    this.#wanted = this.number;
    this.render();
  }

  /** Falls still and silent at once. */
  stop() {
    this.pause();
    this.#player.skip();
  }

  openList() {
    if (this.#playing) this.pause();
    this.list.draw(this.#game?.source.moves ?? [], this.#wanted);
    const sheet = openSheet("moves", t("replay.list"), this.list.element, ...(this.#listener.extras?.() ?? []));
    this.list.focus();
    return sheet;
  }

  /** To be called when the source has gained moves. */
  render() {
    const { number, total } = this;
    const round = this.#game?.source.moves[number - 1]?.round;
    const place = round ? t("review.move_in_round", { number, total, round }) : t("review.move", { number, total });
    const label = t(this.#playing ? "replay.pause" : "replay.play");
    setText(this.#place, number === 0 ? t("replay.start") : place);
    setAttributes(this.#back, { "aria-disabled": String(this.#wanted === 0) });
    setAttributes(this.#forward, { "aria-disabled": String(this.#wanted >= total) });
    if (this.#toggle.title !== label) this.#toggle.replaceChildren(icon(this.#playing ? "pause" : "play"));
    setAttributes(this.#toggle, { "aria-label": label, title: label });
    this.list.grow();
  }

  /**
   * @param {number} number
   * @param {boolean} sow
   */
  async #show(number, sow) {
    if (!this.#game) return false;
    const request = ++this.#request;
    const wanted = Math.max(0, Math.min(number, this.total));
    this.#wanted = wanted;
    this.#player.skip();
    this.render();
    const found = await this.#game.pages.get(wanted).catch(console.warn);
    await this.#settled;
    if (request !== this.#request) return false;
    if (!found) {
      this.#wanted = this.number;
      setText(this.#words, t("replay.failed"));
      this.render();
      return false;
    }

    const { before, ply } = found;
    const board = ply?.board ?? before;
    const change = ply && sow ? { from: before, steps: ply.steps, glide: false } : { steps: [], glide: true };
    this.number = wanted;
    this.board = board;
    this.#view.mark({ last: ply?.move });
    setText(this.#words, ply ? storyOf(before, ply, this.#reader) : "");
    setAttributes(this.element, { "data-move": null });
    this.render();
    this.#listener.onChange?.();
    this.#settled = new Promise((done) => this.#player.push({ ...change, board, done }));
    await this.#settled;
    setAttributes(this.element, { "data-move": wanted });
    return request === this.#request;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (this.element.offsetParent === null || isMeantElsewhere(event)) return;
    if (event.key === "ArrowLeft") this.step(-1);
    else if (event.key === "ArrowRight") this.step(1);
    else if (event.key === "Home") this.go(0);
    else if (event.key === "End") this.go(this.total);
    else return;
    event.preventDefault();
  }
}
