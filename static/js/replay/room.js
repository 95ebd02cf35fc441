/** @import { ReviewedRoom } from "../review/dialog.js" */
/** @import { State } from "../protocol.js" */
/** @import { Source } from "./pages.js" */

import { request } from "../api.js";
import { isMeantElsewhere } from "../board/keyboard.js";
import { button } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { ReviewButton } from "../review/button.js";
import { siteUrl } from "../site.js";
import { t } from "../texts.js";
import { Replay } from "./replay.js";

export { loadStyles } from "../styles.js";

/**
 * Stays the same for as long as a room's moves are only added to, since a move raises both figures by one.
 * It shows a takeback even if play has gone on from it unseen.
 * @param {State} state
 */
const lineOf = ({ game_number, turn_id, ply }) => `${game_number}:${turn_id - ply}`;

/** The replay of a room's games, kept in step with the live one. It holds no moves while it is closed. */
export class RoomReplay {
  active = false;
  #session;
  #listener;
  #replay;
  #review;
  /** The newest state. */
  #state;
  /** The live game as the reader last knew it. */
  #known;
  /** @type {{number: number, source: Source, asOf: State} | null} */
  #game = null;
  /** Counts loads, so that only the last one counts. */
  #loads = 0;
  #loading = false;
  #live = button({ "data-action": "live" }, () => this.close());
  #games = el("select", { "aria-label": t("replay.games") });
  #record = el("a", { class: "button", download: true }, t("replay.download"));
  #study = el("a", { class: "button" }, t("replay.study"));

  /**
   * @param {ReviewedRoom} session
   * @param {State} state
   * @param {{onToggle: () => void, onFail: (error: unknown) => void}} listener
   */
  constructor(session, state, listener) {
    this.#review = new ReviewButton(session);
    const links = el("div", { class: "move-links" }, this.#record, this.#study, ...this.#review.elements);
    this.#session = session;
    this.#listener = listener;
    this.#state = this.#known = state;
    this.#replay = new Replay(state.board.pits.south.length, session, {
      onChange: () => this.#render(),
      extras: () => [this.#games, links],
    });
    this.element = this.#replay.element;
    this.bar = this.#replay.bar;
    this.bar.append(this.#live);
    this.#games.addEventListener("change", () => this.#load(this.#games.selectedIndex + 1, Infinity));
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !isMeantElsewhere(event)) this.close();
    });
  }

  async openList() {
    const wasLive = !this.active;
    if (wasLive && !(await this.#open(Infinity))) return;
    const sheet = this.#replay.openList();
    sheet.addEventListener("close", () => {
      // Someone who only looked at the list is still at the game.
      if (wasLive && !sheet.returnValue && this.#game?.number === this.#state.game_number) this.close();
      else this.#focus();
    });
  }

  /** @param {number} ply plays from there to the live board, and returns to it */
  async catchUp(ply) {
    if (!(await this.#open(ply))) return;
    this.#focus();
    if (await this.#replay.play()) this.close();
  }

  close() {
    if (!this.active) return;
    this.active = this.#loading = false;
    this.#loads += 1;
    this.#game = null;
    this.#replay.stop();
    this.#replay.list.element.closest("dialog")?.close();
    this.#listener.onToggle();
  }

  /** @param {State} state the newest */
  follow(state) {
    const [game, before] = [this.#game, this.#state];
    this.#state = state;
    if (!game || this.#loading) return;
    const { moves } = game.source;
    const behind = game.number === state.game_number ? state.ply - moves.length : 0;
    const sameLine = lineOf(state) === lineOf(game.asOf);
    if (sameLine && behind === 1 && state.last_move && before.ply === moves.length) {
      moves.push({ ...state.last_move, round: before.board.round });
    } else if (!sameLine || (behind > 0 && state.turn_id !== game.asOf.turn_id)) {
      this.#load(game.number, this.#replay.number);
    }
    this.#replay.render();
    this.#render();
  }

  /** @param {number} ply */
  async #open(ply) {
    this.#known = this.#state;
    if (!(await this.#load(this.#state.game_number, ply))) return false;
    this.active = true;
    this.#listener.onToggle();
    return true;
  }

  /**
   * @param {number} number of the game
   * @param {number} ply where to stand in it, if it is that long
   */
  async #load(number, ply) {
    const [room, asOf, load] = [`rooms/${this.#session.id}`, this.#state, ++this.#loads];
    this.#loading = true;
    try {
      const { moves } = await request(`${room}/moves?game_number=${number}`);
      if (load !== this.#loads) return false;
      /** @type {Source} */
      const source = {
        moves,
        load: (from, count) => request(`${room}/history?game_number=${number}&from=${from}&count=${count}`),
      };
      this.#game = { number, source, asOf };
      this.#replay.board = null;
      await this.#replay.open(source, ply);
      if (load !== this.#loads) return false;
      if (!this.#replay.board && !this.active) throw new Error("No board came");
      this.#replay.list.draw(moves, this.#replay.number);
      this.#loading = false;
      this.follow(this.#state);
      return true;
    } catch (error) {
      if (load !== this.#loads) return false;
      // Moves that may be out of date are worse than none.
      this.#loading = false;
      this.#game = null;
      this.close();
      this.#listener.onFail(error);
      return false;
    }
  }

  #focus() {
    if (this.active && !this.bar.contains(document.activeElement)) this.bar.querySelector("button")?.focus();
  }

  #render() {
    if (!this.#game) return;
    const { game, options, game_number, ply, turn_id } = this.#state;
    const { board, number } = this.#replay;
    if (this.#game.number === game_number && number === ply) this.#known = this.#state;
    const newer = lineOf(this.#known) === lineOf(this.#state) ? ply - this.#known.ply : 0;
    const changed = turn_id !== this.#known.turn_id;
    setText(
      this.#live,
      newer > 0 ? t("replay.newer", { count: newer }) : t(changed ? "replay.changed" : "replay.live"),
    );
    this.#live.classList.toggle("primary", changed);

    // A freed seat takes the earlier games with it.
    this.#games.length = Math.min(this.#games.length, game_number);
    for (let added = this.#games.length + 1; added <= game_number; added++) {
      this.#games.append(el("option", {}, t("replay.game", { number: added })));
    }
    if (!this.#loading || !this.active) this.#games.selectedIndex = this.#game.number - 1;
    this.#games.hidden = game_number === 1;
    this.#review.point(this.#state, this.#game.number);
    this.#record.href = siteUrl(`api/rooms/${this.#session.id}/record?game_number=${this.#game.number}`).href;
    const setup = encodeURIComponent(JSON.stringify({ game, options, position: board }));
    setAttributes(this.#study, { href: siteUrl(`study#setup=${setup}`).href, hidden: !board?.turn });
  }
}
