/** @import { Place } from "../board/view.js" */
/** @import { Board, Game } from "../protocol.js" */
/** @import { Study } from "./link.js" */

import { request } from "../api.js";
import { ARROWS, neighbour } from "../board/keyboard.js";
import { markAt, markFields, numberOf, rangeOf, setMark, setNumber } from "../board/marks.js";
import { positionOf, SIDES } from "../board/position.js";
import { makeStage } from "../board/size.js";
import { BoardView } from "../board/view.js";
import { button, problemLine, segments } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { optionField } from "../home/options.js";
import { refusalText, showRefusal } from "../problem.js";
import { t } from "../texts.js";
import { labelPitsOf, pitLabel, sideLabel } from "../words/notation.js";
import { goTo, keepAddress } from "./address.js";
import { LAST_ROUND, MOST_SEEDS, studyOf, writeLink } from "./link.js";
import { Stepper } from "./stepper.js";

/** A second digit within this time extends the first: 1 and then 2 make 12. */
const TYPING_MS = 1000;

/** @param {Board} board */
const seedsOf = ({ pits, stores }) => SIDES.flatMap((side) => [...pits[side], stores[side]]);

/** Sets a position by hand. */
export class Editor {
  #game;
  #options;
  /** @type {Board} */
  #board;
  #view;
  /** @type {Place[]} */
  #places;
  #chosen;
  #typed = { digits: "", time: 0 };
  #seeds = new Stepper("count", 0, MOST_SEEDS, (seeds) => this.#setSeeds(seeds));
  #round = new Stepper("round", 1, LAST_ROUND, (round) => this.#edit({ round }));
  #marks;
  /** @type {Map<Place, number>} the seeds that a pit had before it was marked */
  #covered = new Map();
  #total = el("p", { class: "quiet total", role: "status" });
  #problem = problemLine();
  /** Counts changes, so that a slow answer cannot undo a later one. */
  #changes = 0;

  /**
   * @param {Study} study
   * @param {Game[]} games
   * @param {unknown} [flaw] why the position cannot be played
   */
  constructor({ game, tree: { start } }, games, flaw) {
    labelPitsOf(game.name);
    this.#game = game;
    this.#options = { ...start.options };
    this.#board = positionOf(start.position);
    this.#view = new BoardView(game.pits);
    this.#view.orient("south", { south: t("name.south"), north: t("name.north") });
    this.#places = SIDES.flatMap((side) => [...start.position.pits[side].keys(), null].map((pit) => ({ side, pit })));
    this.#chosen = this.#places[0];
    for (const place of this.#places) {
      const hollow = this.#view.elementAt(place);
      hollow.setAttribute("role", "button");
      hollow.addEventListener("click", () => this.#choose(place));
    }
    setAttributes(this.#view.element, { role: "group", "aria-label": t("setup.board") });
    this.#view.element.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.#press(event)) event.preventDefault();
    });
    this.#marks = markFields(game.board).flatMap((field) =>
      SIDES.map((side) => {
        const stepper = new Stepper(`${field}-${side}`, ...rangeOf(field, game.pits), (number) => {
          setNumber(this.#board, field, side, number);
          this.#coverMarkedPits();
          this.#edit({});
        });
        return { field, side, stepper };
      }),
    );
    const choice = el(
      "select",
      { name: "game" },
      ...games.map(({ name }) => el("option", { value: name, selected: name === game.name }, t(`game.${name}`))),
    );
    choice.addEventListener("change", () => goTo(`#game=${choice.value}&edit=1`));
    const sides = SIDES.map((side) => ({ value: side, label: sideLabel(side) }));
    const turn = segments(t("setup.turn"), sides, this.#board.turn ?? "", (turn) =>
      this.#edit({ turn: SIDES.find((side) => side === turn) }),
    );
    const options = game.options.map((option) => {
      const field = optionField(Object.assign({}, option, { default: this.#options[option.name] }));
      field.element.addEventListener("change", () =>
        this.#reset({ ...this.#options, [option.name]: field.value() }, false),
      );
      return field.element;
    });
    const empty = () => game.board.pits.south.map(() => 0);
    const clear = () => this.#edit({ pits: { south: empty(), north: empty() }, stores: { south: 0, north: 0 } });
    this.element = el(
      "div",
      { class: "desk editor", "data-game": game.name },
      el(
        "div",
        { class: "players" },
        el("h1", {}, t("study.setup")),
        button({ class: "button primary", "data-action": "done" }, () => this.#finish(), t("setup.done")),
      ),
      makeStage(this.#view.element),
      el("div", { class: "steps" }, this.#seeds.element),
      el(
        "div",
        { class: "notes" },
        this.#problem,
        el("p", { class: "quiet" }, t("setup.help")),
        el(
          "div",
          { class: "ways" },
          this.#total,
          button({ "data-action": "clear" }, clear, t("setup.clear")),
          button({ "data-action": "reset" }, () => this.#reset(this.#options, true), t("setup.reset")),
        ),
        turn,
        ...[...this.#marks.map(({ stepper }) => stepper), ...(game.board.round ? [this.#round] : [])].map(
          ({ element }) => element,
        ),
        el("label", { class: "field" }, el("span", {}, t("setup.game")), choice),
        ...options,
      ),
    );
    this.#edit({});
    if (flaw) setText(this.#problem, refusalText(flaw));
  }

  get #link() {
    return writeLink(studyOf(this.#game, this.#options, this.#board));
  }

  get #chosenSeeds() {
    const { side, pit } = this.#chosen;
    return pit === null ? this.#board.stores[side] : this.#board.pits[side][pit];
  }

  async #finish() {
    const [link, asked] = [this.#link, ++this.#changes];
    try {
      await request("play", { game: this.#game.name, options: this.#options, position: this.#board, moves: [] });
      if (asked === this.#changes) goTo(link);
    } catch (error) {
      showRefusal(this.#problem, error, this.#game.name);
    }
  }

  /**
   * Takes new options. A board that was still their start, whoever is to move, becomes the new one.
   * @param {Study["tree"]["start"]["options"]} options
   * @param {boolean} always
   */
  async #reset(options, always) {
    const starts = [this.#options, options].map((one) =>
      request("play", { game: this.#game.name, options: one, moves: [] }),
    );
    this.#options = options;
    this.#edit({});
    const asked = this.#changes;
    try {
      const [before, { board }] = await Promise.all(starts);
      const wasStart = `${seedsOf(before.board)}` === `${seedsOf(this.#board)}`;
      if (asked === this.#changes && (always || wasStart)) this.#edit({ ...board, turn: this.#board.turn });
    } catch (error) {
      showRefusal(this.#problem, error, this.#game.name);
    }
  }

  /** @param {Place} place */
  #choose(place) {
    this.#chosen = place;
    this.#typed.digits = "";
    this.#edit({});
    this.#view.elementAt(place).focus();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key means something here
   */
  #press({ key, timeStamp }) {
    const earlier = timeStamp - this.#typed.time < TYPING_MS ? this.#typed.digits : "";
    const digits = /^\d$/.test(key) ? (earlier + key).slice(-3) : "";
    const [now, direction] = [this.#chosenSeeds, ARROWS[key]];
    const seeds = digits ? Number(digits) : { "+": now + 1, "=": now + 1, "-": now - 1, Delete: 0, Backspace: 0 }[key];
    this.#typed = { digits, time: timeStamp };
    if (seeds !== undefined) this.#setSeeds(Math.min(MOST_SEEDS, Math.max(0, seeds)));
    else if (direction) neighbour(this.#view.element, this.#view.elementAt(this.#chosen), direction, Infinity)?.click();
    return seeds !== undefined || Boolean(direction) || key === " ";
  }

  /** A marked pit holds no seeds. It gets them back if the mark moves on, as it does on its way to another pit. */
  #coverMarkedPits() {
    for (const place of this.#places) {
      const { side, pit } = place;
      if (pit === null) continue;
      const seeds = this.#board.pits[side][pit] || (this.#covered.get(place) ?? 0);
      const isMarked = markAt(this.#board, { side, pit });
      this.#board.pits[side][pit] = isMarked ? 0 : seeds;
      this.#covered.set(place, isMarked ? seeds : 0);
    }
  }

  /** @param {number} seeds */
  #setSeeds(seeds) {
    const [{ side, pit }, { pits, stores }] = [this.#chosen, this.#board];
    if (pit === null) stores[side] = seeds;
    else pits[side][pit] = seeds;
    this.#covered.delete(this.#chosen);
    if (pit !== null && seeds > 0) setMark(this.#board, { side, pit, mark: null });
    this.#edit({});
  }

  /** @param {Partial<Board>} change */
  #edit(change) {
    const { round } = Object.assign(this.#board, change);
    const { side, pit } = this.#chosen;
    this.#changes++;
    this.#view.draw(this.#board);
    for (const place of this.#places) {
      const isChosen = place === this.#chosen;
      setAttributes(this.#view.elementAt(place), { "aria-pressed": String(isChosen), tabindex: isChosen ? 0 : -1 });
    }
    this.#seeds.show(
      t(pit === null ? "setup.store" : "setup.pit", { name: t(`name.${side}`), pit: pitLabel(this.#chosen) }),
      this.#chosenSeeds,
    );
    if (round) this.#round.show(t("setup.round"), round);
    for (const { field, side, stepper } of this.#marks)
      stepper.show(t(`setup.${field}`, { name: t(`name.${side}`) }), numberOf(this.#board, field, side));
    setText(this.#total, t("setup.total", { count: seedsOf(this.#board).reduce((sum, seeds) => sum + seeds) }));
    setText(this.#problem, "");
    keepAddress(`${this.#link}&edit=1`);
  }
}
