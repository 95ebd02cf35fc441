/** @import { NumberedList, State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { request } from "../api.js";
import { closeOnBack } from "../back.js";
import { isMeantElsewhere } from "../board/keyboard.js";
import { button } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { analysisPath } from "../links.js";
import { MoveList } from "../moves/list.js";
import { extend, makeTree } from "../moves/tree.js";
import { Viewer } from "../moves/viewer.js";
import { siteUrl } from "../site.js";
import { t } from "../texts.js";

/** Time to take in one missed move before the next plays. */
const REST_MS = 1100;

/**
 * Stays the same for as long as a room's moves are only added to, since a move raises both figures by one.
 * It shows a takeback even if play has gone on from it unseen.
 * @param {State} state
 */
const lineOf = ({ game_number, turn_id, ply }) => `${game_number}:${turn_id - ply}`;

/** The list of a room's moves, kept in step with the live game, and the past board that it leads to. */
export class RoomMoves {
  /** Whether a past board has taken the live one's place. */
  active = false;
  #session;
  #onChange;
  #state;
  /** The state when the reader left the live board. */
  #left;
  /** @type {State | null} the one that the list was last brought up to */
  #listed = null;
  /** @type {number | null} an earlier game, if one is chosen */
  #chosen = null;
  /** @type {Promise<void> | null} */
  #loading = null;
  /** @type {(() => void) | null} */
  #releaseBack = null;
  #list;
  #live = button({ "data-action": "live" }, () => this.close());
  #games = el("select", { "aria-label": t("moves.games") });
  #retry = button({ hidden: true }, () => this.#reload(), t("moves.failed"));
  #record = el("a", { class: "button plain", download: true }, t("moves.download"));
  #analyse = el("a", { class: "button plain", "data-action": "analyse" }, t("moves.analyse"));

  /**
   * @param {Session} session
   * @param {State} state
   * @param {{onChange: () => void, onPick: () => void}} listener
   */
  constructor(session, state, { onChange, onPick }) {
    this.#session = session;
    this.#onChange = onChange;
    this.#state = this.#left = state;
    this.viewer = new Viewer(makeTree({ ...state, position: state.board, moves: [], result: null }), session, onChange);
    this.viewer.stage.classList.add("replay");
    this.viewer.stage.addEventListener("click", () => this.viewer.skip());
    this.#list = new MoveList((id) => {
      onPick();
      this.#show(id, true);
    });
    this.bar = el("div", { class: "replay-bar" }, ...this.viewer.tools.slice(1, 3), this.#live);
    this.parts = [this.#games, this.#retry, this.#list.element, el("footer", {}, this.#analyse, this.#record)];
    this.#games.addEventListener("change", async () => {
      const number = this.#games.selectedIndex + 1;
      this.#chosen = number < this.#state.game_number ? number : null;
      this.active = false;
      await this.#reload();
      if (this.#chosen && this.#retry.hidden) this.#show(this.viewer.tree.length);
    });
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !isMeantElsewhere(event)) this.close();
    });
  }

  /**
   * Plays from a move to the live board, and returns to it.
   * @param {number} ply
   */
  async catchUp(ply) {
    this.#chosen = null;
    await this.#reload();
    if (!this.#retry.hidden) throw new Error("The moves did not come");
    for (let id = Math.min(ply, this.viewer.tree.length); id <= this.viewer.tree.length; id++) {
      if (!(await this.#show(id, id > ply))) return;
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
      if (!this.active || this.viewer.cursor !== id) return;
    }
    this.close();
  }

  close() {
    if (!this.active) return;
    this.active = false;
    this.viewer.skip();
    if (this.#chosen) [this.#chosen, this.#listed] = [null, null];
    this.#onChange();
  }

  /** Has Back return to the live board, for just as long as a past one is on show. */
  followBack() {
    if (this.active) this.#releaseBack ??= closeOnBack(() => this.close());
    else {
      this.#releaseBack?.();
      this.#releaseBack = null;
    }
  }

  /** @param {State} state the one on the live board */
  render(state) {
    const before = this.#state.game_number;
    this.#state = state;
    // A rematch calls a player to the new game, and leaves a watcher in the one that they were looking at.
    if (this.active && state.game_number > before) {
      if (this.#session.seats.length > 0) this.close();
      else this.#chosen ??= before;
    }
    // A freed seat takes the earlier games with it.
    if (this.#chosen && this.#chosen >= state.game_number) this.close();
    if (!this.#loading) this.#follow(state);
    const { tree, cursor } = this.viewer;
    this.viewer.renderTools();
    if (!this.#loading) this.#list.draw(tree, this.active ? cursor : tree.length);

    const { game_number, turn_id, ply, mode, status, watch_id } = state;
    const newer = lineOf(this.#left) === lineOf(state) ? ply - this.#left.ply : 0;
    const changed = turn_id !== this.#left.turn_id;
    setText(this.#live, newer > 0 ? t("moves.newer", { count: newer }) : t(changed ? "moves.changed" : "moves.live"));
    this.#live.classList.toggle("primary", changed);

    const number = this.#chosen ?? game_number;
    this.#games.length = Math.min(this.#games.length, game_number);
    for (let added = this.#games.length + 1; added <= game_number; added++) {
      this.#games.append(el("option", {}, t("moves.game", { number: added })));
    }
    this.#games.selectedIndex = number - 1;
    this.#games.hidden = game_number === 1;
    this.#record.href = siteUrl(`api/rooms/${watch_id}/record?game_number=${number}`).href;
    // While two people play, neither is offered the engine, even for an earlier game.
    const isClosed = mode === "online" && status !== "finished" && (!this.#chosen || this.#session.seats.length > 0);
    const href = siteUrl(analysisPath(watch_id, number, this.active ? cursor : undefined)).href;
    setAttributes(this.#analyse, { href: !isClosed && href, hidden: isClosed });
  }

  /** @param {State} state */
  #follow(state) {
    const [before, { tree }] = [this.#listed, this.viewer];
    if (before && (this.#chosen || before.turn_id === state.turn_id)) return;
    const isSameLine = before && lineOf(before) === lineOf(state) && this.#retry.hidden;
    this.#listed = state;
    if (isSameLine && state.ply <= tree.length) return;
    if (isSameLine && state.last_move && before.ply === tree.length && state.ply === tree.length + 1) {
      extend(tree, { ...state.last_move, round: before.board.round });
    } else {
      this.#loading = this.#load(this.#chosen ?? state.game_number);
    }
  }

  async #reload() {
    await this.#loading;
    this.#listed = null;
    this.#follow(this.#state);
    await this.#loading;
  }

  /** @param {number} number */
  async #load(number) {
    /** @type {NumberedList | undefined} */
    const game = await request(`rooms/${this.#session.id}/moves?game_number=${number}`).catch(console.warn);
    // Moves that may be out of date are worse than none.
    this.#retry.hidden = Boolean(game);
    this.#list.element.hidden = !game;
    this.active &&= Boolean(game);
    this.#loading = null;
    if (game) this.viewer.open(makeTree(game));
    if (this.active) this.viewer.go(this.viewer.cursor);
    this.#onChange();
  }

  /** @type {(id: number, sow?: boolean) => Promise<boolean>} */
  #show(id, sow) {
    if (!this.active) this.#left = this.#state;
    this.active = true;
    return this.viewer.go(id, sow);
  }
}
