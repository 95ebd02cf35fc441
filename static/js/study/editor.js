/** @import { Board, Game, Side } from "../protocol.js" */
/** @import { Setup } from "./fragment.js" */

import { request } from "../api.js";
import { SIDES } from "../board/position.js";
import { button, problemLine, segments } from "../controls.js";
import { el, setText } from "../dom.js";
import { optionField } from "../home/options.js";
import { showRefusal } from "../problem.js";
import { t } from "../texts.js";
import { EditableBoard } from "./board.js";
import { defaultOptions, LAST_ROUND, MOST_SEEDS } from "./fragment.js";
import { startPanel } from "./start.js";
import { Stepper } from "./stepper.js";

/**
 * @param {Game} game
 * @returns {Setup}
 */
export function startOf(game) {
  return { game, options: defaultOptions(game), position: JSON.parse(JSON.stringify(game.board)) };
}

/** Changes one game's position by hand. */
export class Editor {
  #board;
  #seeds = new Stepper("count", 0, MOST_SEEDS, (seeds) => this.#setSeeds(() => seeds));
  #open;
  #round = new Stepper("round", 1, LAST_ROUND, (round) => this.#edit((board) => Object.assign(board, { round })));
  #total = el("p", { class: "quiet total", role: "status" });
  #problem = problemLine();
  #start = startPanel(() => this.setup);
  #turn;
  #onChange;
  /** Whether the board is still the game's start, which then follows the options. */
  #atStart;
  /** Counts changes, so that a slow reset cannot undo a later one. */
  #changes = 0;

  /**
   * @param {Setup} setup changed in place
   * @param {() => void} onChange
   */
  constructor(setup, onChange) {
    const { game, position } = setup;
    this.setup = setup;
    this.#onChange = onChange;
    this.#atStart = JSON.stringify(position) === JSON.stringify(game.board);
    this.#board = new EditableBoard(
      game.pits,
      () => this.#draw(),
      (change) => this.#setSeeds(change),
    );
    this.#open = SIDES.map((side) => new Stepper(`open-${side}`, 1, game.pits, (open) => this.#setOpen(side, open)));
    const sides = SIDES.map((side) => ({ value: side, label: t(`name.${side}`) }));
    this.#turn = segments(t("setup.turn"), sides, position.turn ?? "", (turn) =>
      this.#edit((board) => Object.assign(board, { turn })),
    );
    const clear = button({ class: "button plain", "data-action": "clear" }, () => this.#clear(), t("setup.clear"));
    const reset = button({ class: "button plain", "data-action": "reset" }, () => this.#reset(), t("setup.reset"));
    const counters = [...(position.open ? this.#open : []), ...(position.round ? [this.#round] : [])];
    // A limit decides how long the game takes, which nobody should find out by surprise.
    const limits = this.#optionFields(game.options.filter(({ type }) => type === "limit"));
    const others = this.#optionFields(game.options.filter(({ type }) => type !== "limit"));
    const options = el("div", { class: "folded" }, ...others, ...this.#start.fields);
    this.element = el(
      "div",
      { class: "editor", "data-game": game.name },
      el(
        "div",
        { class: "bench" },
        this.#board.element,
        el("p", { class: "quiet" }, t("setup.help")),
        this.#seeds.element,
        el("div", { class: "whole" }, this.#total, clear, reset),
        this.#problem,
      ),
      el(
        "div",
        { class: "particulars" },
        this.#turn,
        ...counters.map(({ element }) => element),
        ...limits,
        el("details", {}, el("summary", {}, t("home.options")), options),
      ),
      this.#start.element,
    );
    this.#draw();
  }

  /** @param {Game["options"]} shown */
  #optionFields(shown) {
    const { options } = this.setup;
    return shown.map((option) => {
      const field = optionField(Object.assign({}, option, { default: options[option.name] }));
      field.element.addEventListener("change", () => {
        options[option.name] = field.value();
        this.#changed();
        if (this.#atStart) this.#reset();
      });
      return field.element;
    });
  }

  /** @param {(seeds: number) => number} change */
  #setSeeds(change) {
    const { side, pit } = this.#board.chosen;
    const seeds = Math.min(MOST_SEEDS, Math.max(0, change(this.#chosenSeeds())));
    this.#edit(({ pits, stores, open }) => {
      if (pit === null) stores[side] = seeds;
      else pits[side][pit] = seeds;
      // Seeds under a leaf could not be counted.
      if (pit !== null && open && seeds > 0) open[side] = Math.max(open[side], pit + 1);
    });
  }

  /**
   * @param {Side} side
   * @param {number} count
   */
  #setOpen(side, count) {
    this.#edit(({ pits, open }) => {
      if (open) open[side] = count;
      pits[side].fill(0, count);
    });
  }

  #clear() {
    this.#edit(({ pits, stores }) => {
      for (const side of SIDES) {
        pits[side].fill(0);
        stores[side] = 0;
      }
    });
  }

  /** Only the server knows how the options shape the start. */
  async #reset() {
    const { game, options } = this.setup;
    const asked = ++this.#changes;
    try {
      const { board } = await request("play", { game: game.name, options, moves: [] });
      if (asked !== this.#changes) return;
      this.setup.position = board;
      this.#atStart = true;
      this.#changed();
    } catch (error) {
      showRefusal(this.#problem, error);
    }
  }

  /** @param {(board: Board) => unknown} change */
  #edit(change) {
    change(this.setup.position);
    this.#atStart = false;
    this.#changed();
  }

  #changed() {
    this.#changes++;
    for (const problem of [this.#problem, this.#start.problem]) setText(problem, "");
    this.#draw();
    this.#onChange();
  }

  #chosenSeeds() {
    const { side, pit } = this.#board.chosen;
    const { pits, stores } = this.setup.position;
    return pit === null ? stores[side] : pits[side][pit];
  }

  #draw() {
    const { position } = this.setup;
    const { pits, stores, turn, open, round } = position;
    this.#board.draw(position);
    const { side, pit } = this.#board.chosen;
    const name = t(`name.${side}`);
    const place = pit === null ? t("setup.store", { name }) : t("setup.pit", { name, pit: pit + 1 });
    this.#seeds.show(place, this.#chosenSeeds());
    const count = SIDES.flatMap((one) => [...pits[one], stores[one]]).reduce((sum, seeds) => sum + seeds);
    setText(this.#total, t("setup.total", { count }));
    for (const radio of this.#turn.querySelectorAll("input")) radio.checked = radio.value === turn;
    if (round) this.#round.show(t("setup.round"), round);
    if (!open) return;
    SIDES.forEach((one, index) => {
      this.#open[index].show(t("setup.open", { name: t(`name.${one}`) }), open[one]);
    });
  }
}
