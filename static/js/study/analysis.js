/** @import { Controls } from "../board/pointer.js" */
/** @import { Play } from "../moves/tree.js" */
/** @import { Game, ScoredMove } from "../protocol.js" */
/** @import { Reader } from "../words/voice.js" */
/** @import { Study } from "./link.js" */

import { listenToKeys } from "../board/keyboard.js";
import { listenToPointer } from "../board/pointer.js";
import { opposite } from "../board/position.js";
import { button, problemLine, tool } from "../controls.js";
import { el, KEYBOARD_FOCUS, setAttributes, setText } from "../dom.js";
import { MoveList } from "../moves/list.js";
import { addMove, isSame } from "../moves/tree.js";
import { Viewer } from "../moves/viewer.js";
import { refusalText } from "../problem.js";
import { siteUrl } from "../site.js";
import { keepInTab, readFromTab } from "../storage.js";
import { t } from "../texts.js";
import { labelPitsOf, marginText, moveText } from "../words/notation.js";
import { nameOf, nearSide, winnerText } from "../words/voice.js";
import { goTo, keepAddress } from "./address.js";
import { Engine } from "./engine.js";
import { LeadGraph } from "./graph.js";
import { studyOf, writeLink } from "./link.js";
import { markOf, Review } from "./review.js";
import { openLinkSheet, openPlaySheet, openRecordSheet, warningList } from "./sheets.js";
import { VerdictPanel } from "./verdict.js";

/** The best line is played out for this many moves at a time, since a match may have thousands. */
const BEST_LINE_MOVES = 60;

/** A game or a position, in which any move can be tried, with the engine and the review beside it. */
export class Analysis {
  #study;
  #reader;
  #viewer;
  #engine;
  #review;
  #verdict;
  #graph;
  #plates;
  #list = new MoveList((id) => this.#pick(id, true));
  #isEngineOn = readFromTab("engine") === "on";
  /** @type {{cursor: number, left: number} | null} how far the best line has been played out */
  #bestLine = null;
  /** Whether the page may still go to the worst move, as it may until the reader goes anywhere. */
  #seeksWorst;
  #switch = button({ class: "button engine", "data-action": "engine" }, () => this.#switchEngine(), t("study.engine"));
  #playOut = button({ "data-action": "best-line" }, () => this.#toggleBestLine());
  #others = el("div", { class: "ways" });
  #progress = el("progress", { "aria-label": t("review.progress") });
  #problem = problemLine();
  #retry = button({ "data-action": "retry" }, () => this.#tryAgain(), t("study.retry"));
  #key = el("p", { class: "quiet key" });
  #playFromHere;

  /**
   * @param {Study} study
   * @param {Reader} reader
   * @param {{cursor: number | null, trying: number | null, games: Game[], back?: Node}} place
   */
  constructor(study, reader, { cursor, trying, games, back }) {
    const { game, tree, result, room } = study;
    labelPitsOf(game.name);
    const render = () => this.#render();
    const viewer = new Viewer(tree, reader, render, { live: true });
    const [engine, review, near] = [
      new Engine(viewer.boards, render),
      new Review(tree, viewer.boards),
      nearSide(reader),
    ];
    this.#study = study;
    this.#reader = reader;
    this.#viewer = viewer;
    this.#engine = engine;
    this.#review = review;
    this.#seeksWorst = cursor === null && tree.length > 0;
    this.#verdict = new VerdictPanel({ viewer, review, engine, reader }, (parent, move) => this.#play(parent, move));
    this.#verdict.trying = trying;
    this.#graph = new LeadGraph(near, review.total, (id) => this.#pick(id, false));
    this.#plates = [near, opposite(near)].map((side) =>
      el("p", { class: "plate", "data-name": side }, el("bdi", {}, nameOf(side, reader))),
    );
    this.#playFromHere = button(
      { class: "button primary", "data-action": "play-from-here" },
      () => openPlaySheet(viewer),
      t("study.play"),
    );

    /** @type {Controls} */
    const controls = {
      occupied: () => viewer.sowing,
      skip: () => viewer.skip(),
      play: (pit) =>
        this.#actions.some((move) => move.side === pit.side && isSame(move, { ...pit, kind: "sow" })) &&
        this.#play(viewer.cursor, { ...pit, kind: "sow" }),
      aim: () => {},
    };
    listenToPointer(viewer.stage, controls);
    listenToKeys(viewer.view.element, controls);
    const edit = () => {
      const board = viewer.ply?.board;
      goTo(`${writeLink(studyOf(game, tree.start.options, board?.turn ? board : tree.start.position))}&edit=1`);
    };
    const record =
      room &&
      el(
        "a",
        {
          class: "button",
          download: true,
          href: siteUrl(`api/rooms/${room.id}/record?game_number=${room.number}`).href,
        },
        t("moves.download"),
      );
    const outcome =
      result && (result.winner ? t("study.won", { name: nameOf(result.winner, reader) }) : winnerText(result, reader));
    this.element = el(
      "div",
      { class: "desk", "data-game": game.name },
      viewer.stage,
      el("div", { class: "players names" }, ...this.#plates),
      el(
        "div",
        { class: "steps" },
        ...viewer.tools,
        this.#switch,
        tool("link", "online", t("share.position"), () => openLinkSheet(study, viewer)),
      ),
      el(
        "div",
        { class: "notes" },
        this.#problem,
        warningList(),
        this.#verdict.element,
        el("div", { class: "ways" }, this.#retry, ...this.#verdict.buttons, this.#playOut),
        this.#others,
        this.#key,
        viewer.words,
        this.#graph.element,
        this.#progress,
        el("h1", {}, [t(`game.${game.name}`), outcome].filter(Boolean).join(" · ")),
        this.#list.element,
        el(
          "div",
          { class: "ways" },
          this.#playFromHere,
          back ?? "",
          button({ "data-action": "edit" }, edit, t("study.setup")),
          button({ "data-action": "record" }, () => openRecordSheet(games), t("study.record")),
          record ?? "",
        ),
      ),
    );
    viewer.go(cursor ?? tree.length);
    this.#seekWorst();
    review.run(() => {
      this.#seekWorst();
      render();
      return this.element.isConnected;
    });
  }

  /** What may be played on the board, once it is at rest. */
  get #actions() {
    return this.#viewer.sowing ? [] : (this.#viewer.ply?.actions ?? []);
  }

  /** @type {(id: number, sow: boolean) => void} */
  #pick(id, sow) {
    this.#seeksWorst = false;
    this.#viewer.go(id, sow);
  }

  #seekWorst() {
    const { done, total } = this.#review;
    if (!this.#seeksWorst || done < total) return;
    this.#seeksWorst = false;
    this.#viewer.go(this.#review.worst(this.#reader.seats) ?? this.#viewer.cursor);
  }

  /**
   * @param {number} parent
   * @param {Play} move
   */
  #play(parent, move) {
    const { tree, cursor, ply } = this.#viewer;
    const round = parent === cursor ? ply?.board.round : tree.nodes[cursor].round;
    const id = addMove(tree, parent, { ...move, round });
    if (this.#bestLine?.cursor === parent) this.#bestLine.cursor = id;
    this.#viewer.go(id, true);
  }

  #switchEngine() {
    this.#isEngineOn = !this.#isEngineOn;
    this.#engine.failure = this.#bestLine = null;
    keepInTab("engine", this.#isEngineOn ? "on" : "off");
    this.#render();
  }

  #tryAgain() {
    this.#engine.failure = null;
    this.#viewer.go(this.#viewer.cursor);
  }

  #toggleBestLine() {
    this.#bestLine = this.#bestLine ? null : { cursor: this.#viewer.cursor, left: BEST_LINE_MOVES };
    this.#render();
  }

  #render() {
    if (!this.element.isConnected) return;
    const { tree, cursor, ply, view, sowing, failure } = this.#viewer;
    const [actions, review, engine] = [this.#actions, this.#review, this.#engine];
    const focused = document.querySelector(KEYBOARD_FOCUS);
    this.#seeksWorst &&= cursor === tree.length;
    this.#verdict.render();
    const { played } = this.#verdict;
    keepAddress(
      writeLink(this.#study, this.#seeksWorst ? undefined : cursor) + (played ? `&try=${this.#verdict.trying}` : ""),
    );
    const isAsked = this.#isEngineOn && !played;
    if (isAsked && ply?.board.turn) engine.ask(cursor);
    const scores = (isAsked && actions.length > 0 && engine.scores.get(cursor)) || [];
    const sowings = actions.flatMap(({ side, pit, kind }) => (kind === "sow" && pit !== null ? { side, pit } : []));
    if (ply && !sowing)
      view.mark({
        last: played ? null : ply.move,
        playable: sowings,
        played,
        scores: scores.filter(({ kind }) => kind === "sow"),
      });
    this.#renderOthers(actions, scores);

    const line = this.#bestLine;
    if (line && (line.cursor !== cursor || line.left === 0 || ply?.board.turn === null || engine.failure))
      this.#bestLine = null;
    setText(this.#playOut, t(this.#bestLine ? "study.stop" : "study.best_line"));
    this.#playOut.hidden = !isAsked || ply?.board.turn === null;
    setAttributes(this.#switch, { "aria-pressed": String(this.#isEngineOn) });
    const error = failure ?? (engine.failure?.id === cursor ? engine.failure.error : review.failure);
    setText(this.#problem, error ? refusalText(error) : "");
    this.#retry.hidden = !error || error === review.failure;
    const key = engine.scores.has(cursor) ? "study.scores" : "study.thinking";
    setText(this.#key, this.#playOut.hidden || error ? "" : t(key));
    setAttributes(this.#playFromHere, { disabled: !ply?.board.turn });
    for (const plate of this.#plates) setAttributes(plate, { "data-to-move": plate.dataset.name === ply?.board.turn });
    setAttributes(this.#progress, { value: review.progress, hidden: review.progress === 1 });
    this.#graph.element.hidden = review.total === 0;
    if (review.total > 0) this.#graph.draw(review.verdicts, cursor, nameOf(nearSide(this.#reader), this.#reader));
    this.#list.draw(tree, cursor, (id) => markOf(this.#verdict.of(id)));
    // A button that has done its work hides, and the keyboard must not start again from the top.
    if (focused?.getClientRects().length === 0) view.element.querySelector("button")?.focus();

    if (!this.#bestLine || scores.length === 0) return;
    this.#bestLine.left -= 1;
    this.#play(cursor, scores[0]);
  }

  /**
   * A button for each move that is not a sowing.
   * @param {Play[]} actions
   * @param {ScoredMove[]} scores
   */
  #renderOthers(actions, scores) {
    const buttons = actions
      .filter(({ kind }) => kind !== "sow")
      .map((move) => {
        const score = scores.find((one) => isSame(one, move));
        const text = moveText(move) + (score ? ` ${marginText(score)}${score.proven ? " ✓" : ""}` : "");
        return button({ "data-action": move.kind }, () => this.#play(this.#viewer.cursor, move), text);
      });
    if (buttons.map((one) => one.textContent).join("") !== this.#others.textContent)
      this.#others.replaceChildren(...buttons);
  }
}
