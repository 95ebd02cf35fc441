// Every game of the round as a small board. They show numerals and no seeds, so that a hundred are quick to draw.

/** @import { Pairing, Side, TournamentState } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { markAt } from "../board/marks.js";
import { SIDES } from "../board/position.js";
import { digits, timeLeft } from "../clocks.js";
import { button } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { roomUrl } from "../site.js";
import { t } from "../texts.js";
import { openGame } from "./changes.js";
import { inSentence, resultText } from "./words.js";

const TICK_MS = 250;

/** A tile's width over its height, with its gap. */
const SHAPE = 1.85;

class Tile {
  #session;
  #game;
  #drawn = -1;
  #link = el("a");
  #wood = el("span", { class: "small-board", "aria-hidden": "true" });
  #names = { south: el("bdi"), north: el("bdi") };
  #clocks = { south: el("span", { class: "time" }), north: el("span", { class: "time" }) };
  #lines;
  #decide;

  /**
   * @param {Session} session
   * @param {Pairing} game
   */
  constructor(session, game) {
    this.#session = session;
    this.#game = game;
    const [south, north] = SIDES.map((side) => el("span", { class: "line" }, this.#names[side], this.#clocks[side]));
    this.#lines = { south, north };
    this.#link.append(north, this.#wood, south);
    const decide = () => openGame(session, session.state?.round ?? 0, this.#game);
    this.#decide = session.organiser ? button({ "data-action": "decide" }, decide) : null;
    this.element = el("li", { class: "tile", "data-tile": game.number }, this.#link, this.#decide ?? "");
  }

  /** @param {Pairing} game */
  render(game) {
    const [session, seen] = [this.#session, this.#session.boards.get(game.number)];
    this.#game = game;
    for (const side of SIDES) {
      setText(this.#names[side], session.labelOf(game[side]));
      setAttributes(this.#lines[side], {
        "data-to-move": !game.winner && seen?.board.turn === side,
        "data-won": game.winner === side,
      });
    }
    const [south, north] = SIDES.map((side) => `${inSentence(session, game[side])} ${seen?.board.stores[side] ?? ""}`);
    const label = `${south}, ${north}. ${game.winner ? resultText(game) : ""}`;
    setAttributes(this.#link, {
      href: seen && game.watch_id && roomUrl(game.watch_id).href,
      "aria-label": seen && label,
    });
    setAttributes(this.element, { "data-over": Boolean(game.winner) });
    const running = seen?.paused ? "unpause" : seen?.clock ? "manage" : "decide";
    if (this.#decide) setText(this.#decide, t(`tournament.${game.winner ? "correct" : running}`));
    this.tick();
    if (!seen || seen.turn_id === this.#drawn) return;
    const { board } = seen;
    /** @type {(side: Side) => HTMLElement[]} */
    const row = (side) =>
      board.pits[side].map((seeds, pit) =>
        el("i", { "data-marked": markAt(board, { side, pit }) }, seeds ? String(seeds) : ""),
      );
    const before = Array.from(this.#wood.children, (hollow) => hollow.textContent);
    const [near, far] = SIDES.map((side) => el("b", {}, String(board.stores[side])));
    const hollows = [far, ...row("north").reverse(), near, ...row("south")];
    for (const [at, hollow] of hollows.entries()) {
      setAttributes(hollow, { "data-changed": before.length > 0 && before[at] !== hollow.textContent });
    }
    this.#wood.style.setProperty("--pits", String(board.pits.south.length));
    this.#wood.replaceChildren(...hollows);
    this.#drawn = seen.turn_id;
  }

  /** Shows the clocks or, once the game is over, its points. */
  tick() {
    const { boards, link, lostAt } = this.#session;
    const [seen, now] = [boards.get(this.#game.number), link === "lost" ? lostAt : performance.now()];
    for (const [at, side] of SIDES.entries()) {
      const time = seen?.clock ? digits(timeLeft(seen.clock, side, now - seen.heardAt)) : "";
      const shown = seen?.paused && seen.board.turn === side ? `${t("tournament.paused")} ${time}` : time;
      setText(this.#clocks[side], this.#game.winner ? resultText(this.#game).split("–")[at] : shown);
    }
  }
}

export class Wall {
  #session;
  /** @type {Map<string, Tile>} */
  #tiles = new Map();
  #list = el("ul", { class: "tiles", "aria-label": t("tournament.boards") });
  #byes = el("p", { class: "quiet" });
  /** @type {unknown[]} */
  #shown = [];
  element = el("section", { class: "wall" }, this.#list, this.#byes);

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.element);
    setInterval(() => {
      if (document.hidden) return;
      for (const tile of this.#tiles.values()) tile.tick();
    }, TICK_MS);
  }

  /** @param {TournamentState} state */
  render(state) {
    const { games, boards } = this.#session;
    // A pair's second game takes the place of their first.
    const current = games.filter((game, at) => game.watch_id && !(games[at + 1]?.second && games[at + 1].watch_id));
    const [tiles, shown] = [new Map(), [state, ...current.map((game) => boards.get(game.number))]];
    for (const [at, game] of current.entries()) {
      const key = `${state.round}.${game.number}`;
      const tile = this.#tiles.get(key) ?? new Tile(this.#session, game);
      if (state !== this.#shown[0] || shown[at + 1] !== this.#shown[at + 1]) tile.render(game);
      tiles.set(key, tile);
    }
    const isSame = [...tiles.keys()].join() === [...this.#tiles.keys()].join();
    [this.#tiles, this.#shown] = [tiles, shown];
    this.element.hidden = games.length === 0;
    const byes = games
      .filter((game) => game.north === null && !game.second)
      .map((game) => inSentence(this.#session, game.south));
    setText(this.#byes, byes.length > 0 ? t("tournament.byes", { names: byes.join(", ") }) : "");
    if (isSame) return;
    this.#list.replaceChildren(...Array.from(tiles.values(), (tile) => tile.element));
    this.#fit();
  }

  /** Works out the widest tile with which all fit. The style sheet uses it where the wall fills the screen. */
  #fit() {
    const [{ clientWidth, clientHeight }, count] = [this.#list, this.#tiles.size];
    /** @param {number} columns */
    const widthIn = (columns) => Math.min(clientWidth / columns, (clientHeight / Math.ceil(count / columns)) * SHAPE);
    const widest = Math.max(0, ...Array.from({ length: count }, (_, at) => widthIn(at + 1)));
    this.#list.style.setProperty("--fitting", `${Math.floor(widest) - 1}px`);
  }
}
