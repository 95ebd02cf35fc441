/** @import { Board, Movement, PlayedMove, Side, State, Step } from "../protocol.js" */
/** @import { Reader } from "./voice.js" */

import { markAt } from "../board/marks.js";
import { endsRound, paysTuzdyk } from "../board/pace.js";
import { applyStep, opposite, positionOf, SIDES } from "../board/position.js";
import { hasText, t } from "../texts.js";
import { pitLabel } from "./notation.js";
import { nameOf, namesOf, sayOf, shortened } from "./voice.js";

/**
 * @param {Board} board
 * @param {Side} side
 */
export function closedText(board, side) {
  const places = board.pits[side].map((_, pit) => ({ side, pit })).filter((place) => markAt(board, place));
  const count = places.length;
  if (count === 0) return "";
  return t(`summary.${markAt(board, places[0])}`, {
    count,
    from: pitLabel(places[0]),
    to: pitLabel(places[count - 1]),
  });
}

/**
 * @param {Record<Side, number>} seeds
 * @param {Reader} reader
 */
export function scoreText({ south, north }, reader) {
  const names = namesOf(reader);
  return t("story.score", {
    south: shortened(names.south),
    north: shortened(names.north),
    south_seeds: south,
    north_seeds: north,
  });
}

/** @type {Record<string, string | undefined>} the notes that give the reason for the capture after them */
const REASONS = { sowers_four: "four", takes_the_rest: "rest" };

/** Explains one move in words as its steps go by, since a correct capture is easily taken for a bug. */
export class Story {
  #reader;
  /** @type {Map<string, {seeds: number, word: () => string, sentence: string}>} */
  #parts = new Map();
  #laps = 0;
  #captureKey;
  /** @type {string | undefined} */
  #reason;

  /**
   * @param {Partial<Movement>} movement
   * @param {Reader} reader
   */
  constructor({ move, capture_reason }, reader) {
    this.#captureKey = capture_reason ? `capture.${capture_reason}` : "capture";
    this.#reader = reader;
    if (!move) return;
    const key = move.kind === "sow" ? "story.move" : `story.${move.kind}`;
    this.#say("move", () => sayOf(key, move.side, reader, { pit: pitLabel(move) }));
  }

  /**
   * The start of the story of how the board came to be as it is.
   * @param {State} state
   * @param {Reader} reader
   * @param {Partial<Movement>} [movement]
   */
  static of({ board_change, last_move }, reader, movement) {
    const story = new Story({ ...movement, move: board_change === "move" ? last_move : null }, reader);
    if (board_change === "count" || board_change === "takeback") story.#say("move", () => t(`story.${board_change}`));
    return story;
  }

  /**
   * A whole move at once.
   * @param {Board} before
   * @param {PlayedMove} ply
   * @param {Reader} reader
   */
  static whole(before, ply, reader) {
    const [story, position] = [new Story(ply, reader), positionOf(before)];
    if (!ply.move) story.#say("move", () => t("story.count"));
    for (const step of ply.steps) {
      applyStep(position, step);
      story.add(step, position);
      if (endsRound(step)) story.addClosedPits(ply.board);
    }
    return story;
  }

  get text() {
    return Array.from(this.#parts.values(), (part) => part.sentence).join(" ");
  }

  /** Says the same again, with the names that the players have now. */
  reword() {
    for (const part of this.#parts.values()) part.sentence = part.word();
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
    return `${this.text} ${t("story.stores", { score: scoreText(board.stores, this.#reader) })}`;
  }

  /** @param {Board} board at the start of a round */
  addClosedPits(board) {
    for (const side of SIDES) {
      const closed = closedText(board, side);
      if (closed) this.#say(`closed.${side}`, () => `${nameOf(side, this.#reader)}: ${closed}.`);
    }
  }

  /**
   * @param {Step} step
   * @param {Board} board as the step left it
   */
  add(step, board) {
    if (step.type !== "capture") this.#reason = step.type === "note" ? REASONS[step.kind] : undefined;
    if (step.type === "capture")
      this.#bank(paysTuzdyk(step, board) ? "paid" : (this.#reason ?? this.#captureKey), step.by, step.seeds);
    else if (step.type === "mark" && step.mark === "tuzdyk")
      this.#say("mark", () => sayOf("story.tuzdyk", opposite(step.side), this.#reader, { pit: pitLabel(step) }));
    else if (step.type === "four" || step.type === "sweep") this.#bank(step.type, step.side, step.seeds);
    else if (step.type === "note") this.#note(step.kind, step.side, board);
    else if (step.type === "lift" && ++this.#laps > 1) this.#say("laps", () => t("story.laps", { count: this.#laps }));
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
    if (count > 0) this.#say(topic, () => sayOf(`story.${reason}`, side, this.#reader, { count }), count);
  }

  /**
   * @param {string} kind
   * @param {Side} side
   * @param {Board} board
   */
  #note(kind, side, board) {
    const key = `note.${kind}`;
    const stores = { ...board.stores };
    const params = () => ({ score: scoreText(stores, this.#reader) });
    if (hasText(key)) this.#say(key, () => t(key, params()));
    else if (hasText(`${key}.they`)) this.#say(key, () => sayOf(key, side, this.#reader, params()));
  }

  /**
   * @param {string} topic
   * @param {() => string} word
   * @param {number} [seeds]
   */
  #say(topic, word, seeds = 0) {
    this.#parts.set(topic, { seeds, word, sentence: word() });
  }
}

/**
 * What each side would hold if play stopped now.
 * @param {Board} board
 * @param {Reader} reader
 */
export function countText({ pits, stores }, reader) {
  const [south, north] = SIDES.map((side) => pits[side].reduce((sum, seeds) => sum + seeds, stores[side]));
  return t("offer.totals", { score: scoreText({ south, north }, reader) });
}
