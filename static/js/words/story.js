/** @import { Board, Move, Played, Side, State, Step } from "../types.js" */
/** @import { Reader } from "./voice.js" */

import { SIDES } from "../board/position.js";
import { hasText, t } from "../texts.js";
import { closedText } from "./round-summary.js";
import { nameOf, sayOf } from "./voice.js";

/** Explains one move in words as its steps go by, since a correct capture is easily taken for a bug. */
export class Story {
  #reader;
  /** @type {Map<string, {seeds: number, sentence: string}>} */
  #parts = new Map();
  #laps = 0;
  /** Without a note before it, a capture's own sentence gives the reason. */
  #noted = false;

  /**
   * @param {Played | Move | null} move
   * @param {Reader} reader
   */
  constructor(move, reader) {
    this.#reader = reader;
    if (!move) return;
    const key = "kind" in move && move.kind !== "sow" ? `story.${move.kind}` : "story.move";
    this.#say("move", sayOf(key, move.side, reader, { pit: (move.pit ?? 0) + 1 }));
  }

  /**
   * The start of the story that leads from one state to another, or null if no seed has moved.
   * @param {State} before
   * @param {State} state
   * @param {Reader} reader
   */
  static between(before, state, reader) {
    const sameGame = state.game_number === before.game_number;
    const still = sameGame && state.ply === before.ply;
    const counted = still && !before.result && state.result?.reason === "count";
    if (counted || (sameGame && state.ply < before.ply)) {
      const story = new Story(null, reader);
      story.#say("move", counted ? t("story.count") : t("story.takeback"));
      return story;
    }
    return still && (state.result || state.turn_id === before.turn_id) ? null : new Story(state.last_move, reader);
  }

  get text() {
    return Array.from(this.#parts.values(), (part) => part.sentence).join(" ");
  }

  /** Whether it says more than which pit was sown, and how far. */
  get explains() {
    return Array.from(this.#parts.keys()).some((topic) => topic !== "move" && topic !== "laps");
  }

  /**
   * The whole move for someone who cannot see the board.
   * @param {Board} board as the move left it
   */
  summary(board) {
    return `${this.text} ${t("story.stores", { score: this.#score(board) })}`;
  }

  /** @param {Board} board at the start of a round */
  addClosedPits(board) {
    for (const side of SIDES) {
      const closed = closedText(board, side);
      if (closed) this.#say(`closed.${side}`, `${nameOf(side, this.#reader)}: ${closed}.`);
    }
  }

  /**
   * @param {Step} step
   * @param {Board} board as the step left it
   */
  add(step, board) {
    if (step.type === "capture") this.#bank(this.#noted ? "take" : "capture", step.by, step.seeds);
    else if (step.type === "four" || step.type === "sweep") this.#bank(step.type, step.side, step.seeds);
    else if (step.type === "note") this.#note(step.kind, step.side, board);
    else if (step.type === "lift" && ++this.#laps > 1) this.#say("laps", t("story.laps", { count: this.#laps }));
  }

  /**
   * Seeds that one side banks for one reason add up to one sentence.
   * @param {string} reason
   * @param {Side} side
   * @param {number} seeds
   */
  #bank(reason, side, seeds) {
    const topic = `${reason}.${side}`;
    const count = seeds + (this.#parts.get(topic)?.seeds ?? 0);
    if (count > 0) this.#say(topic, sayOf(`story.${reason}`, side, this.#reader, { count }), count);
  }

  /**
   * @param {string} kind
   * @param {Side} side
   * @param {Board} board
   */
  #note(kind, side, board) {
    const key = `note.${kind}`;
    const score = this.#score(board);
    this.#noted = true;
    if (hasText(key)) this.#say(key, t(key, { score }));
    else if (hasText(`${key}.they`)) this.#say(key, sayOf(key, side, this.#reader, { score }));
  }

  /** @param {Board} board */
  #score({ stores }) {
    return t("story.score", {
      south: nameOf("south", this.#reader),
      north: nameOf("north", this.#reader),
      south_seeds: stores.south,
      north_seeds: stores.north,
    });
  }

  /**
   * @param {string} topic
   * @param {string} sentence
   * @param {number} [seeds]
   */
  #say(topic, sentence, seeds = 0) {
    this.#parts.set(topic, { seeds, sentence });
  }
}
