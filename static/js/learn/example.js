/** @import { Game, PlayedMove, Side } from "../protocol.js" */
/** @import { Example, Variation } from "./lesson.js" */

import { StepPlayer } from "../board/player.js";
import { BoardView } from "../board/view.js";
import { problemLine } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { errorText, t } from "../texts.js";
import { pitLabel } from "../words/notation.js";
import { Story } from "../words/story.js";
import { namesOf } from "../words/voice.js";
import { playMoves } from "./play.js";

/** The reader sits south in every example. */
const READER = { seats: /** @type {Side[]} */ (["south"]), level: null, names: { south: null, north: null } };

/** A position on the real board, with a button for each line that can be played from it. */
export class ExampleView {
  #game;
  #example;
  #view;
  /** @type {StepPlayer<PlayedMove>} */
  #player;
  #told = el("ol", { class: "told", "aria-live": "polite" });
  #verdict = el("p", { class: "verdict", role: "status" });
  #problem = problemLine();
  #story = new Story({}, READER);
  #buttons;
  #busy = false;
  #onPlyShown = () => {};

  /**
   * @param {Game} game
   * @param {Example} example
   */
  constructor(game, example) {
    this.#game = game;
    this.#example = example;
    this.#view = new BoardView(game.pits);
    this.#view.orient("south", namesOf(READER));
    this.#player = new StepPlayer(this.#view, {
      onStart: (/** @type {PlayedMove} */ ply) => {
        this.#story = new Story(ply, READER);
        if (ply.move) this.#told.append(el("li", {}, this.#story.text));
      },
      onStep: (step, position) => {
        this.#story.add(step, position);
        if (this.#told.lastElementChild) setText(this.#told.lastElementChild, this.#story.text);
      },
      onEnd: () => this.#onPlyShown(),
    });
    this.#buttons = example.lines.map((line) => this.#button(line));
    // The buttons do the same for the keyboard.
    this.#view.element.addEventListener("click", ({ target }) => {
      const tapped = example.lines.findIndex((line) =>
        this.#view.elementAt(this.#firstMove(line)).contains(/** @type {Node} */ (target)),
      );
      if (this.#busy) this.#player.skip();
      else this.#buttons[tapped]?.click();
    });
    const controls = el("div", { class: "controls" }, ...this.#buttons);
    const parts = [this.#view.element, controls, this.#problem, this.#told, this.#verdict];
    this.element = el("div", { class: "example" }, ...parts);
    this.#view.draw(example.position ?? game.board);
    this.#outline(true);
  }

  /** @param {boolean} isOffered */
  #outline(isOffered) {
    for (const line of this.#example.lines)
      setAttributes(this.#view.elementAt(this.#firstMove(line)), { "data-offered": isOffered });
  }

  /** @param {Variation} line */
  #firstMove(line) {
    return { side: this.#example.position?.turn ?? "south", pit: line.moves[0] };
  }

  /** @param {Variation} line */
  #button(line) {
    const pit = pitLabel(this.#firstMove(line));
    const label = t(line.loses ? "learn.play_instead" : "learn.play", { pit });
    const button = el("button", { type: "button", class: line.loses ? "button" : "button primary" }, label);
    button.addEventListener("click", async () => {
      if (this.#busy) return;
      this.#setBusy(true);
      setText(this.#problem, "");
      const { position, options, lines } = this.#example;
      const answer = await playMoves({ game: this.#game.name, options, position, moves: line.moves });
      if ("error" in answer) setText(this.#problem, errorText(answer.error.code));
      else {
        await this.#play(line, [{ steps: [], board: answer.board }, ...answer.plies]);
        if (lines.length === 1) setText(button, t("learn.again"));
      }
      this.#setBusy(false);
    });
    return button;
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.#busy = busy;
    // A busy live region is read out once, when it is whole. `disabled` would drop the keyboard's focus.
    setAttributes(this.#told, { "aria-busy": String(busy) });
    for (const button of this.#buttons) setAttributes(button, { "aria-disabled": String(busy) });
  }

  /**
   * @param {Variation} line
   * @param {PlayedMove[]} plies
   */
  async #play(line, plies) {
    this.#told.replaceChildren();
    setText(this.#verdict, "");
    this.#outline(false);
    // One at a time, because the player hurries through a queue.
    for (const ply of plies) await this.#show(ply);
    this.#outline(true);
    if (line.loses) setText(this.#verdict, t("learn.loses", { count: line.loses }));
  }

  /**
   * @param {PlayedMove} ply
   * @returns {Promise<void>}
   */
  #show(ply) {
    return new Promise((resolve) => {
      this.#onPlyShown = resolve;
      this.#player.push(ply);
    });
  }
}
