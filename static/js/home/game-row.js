/** @import { KeptGame } from "../kept-games.js" */
/** @import { Expiry, State } from "../protocol.js" */

import { awaited } from "../../net/waiting.ts";
import { errorCode, fetchState, request } from "../api.js";
import { opposite } from "../board/position.js";
import { BoardView } from "../board/view.js";
import { tool } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { isWithPerson } from "../kept-games.js";
import { roomUrl } from "../site.js";
import { t, timeAgo } from "../texts.js";
import { stepName } from "../words/voice.js";

const DAY_MS = 86_400_000;
/** How many days ahead a row says that its room will be deleted. */
const NOTICE_DAYS = 5;

/** One of the reader's games, in the list on the home page. */
export class GameRow {
  /** @type {State | null} */
  state = null;
  /** @type {"checking" | "gone" | "unknown"} why there is no state */
  #lack = "checking";
  /** @type {{version: number, days: number} | null} how long the server said that it would keep the room */
  #kept = null;
  /** @type {BoardView | null} */
  #view = null;
  #picture = el("span", { class: "picture", "aria-hidden": "true" });
  #against = el("bdi");
  #standing = el("span", { class: "standing" });
  #when = el("small");

  /**
   * @param {KeptGame} game
   * @param {() => void} onRemove
   */
  constructor(game, onRemove) {
    this.game = game;
    const title = el("span", { class: "title" }, el("strong", {}, t(`game.${game.game}`)), " ", this.#against);
    const words = el("span", { class: "words" }, title, " ", this.#standing, " ", this.#when);
    const link = el("a", { href: roomUrl(game.id).href }, this.#picture, words);
    const remove = tool("forget", "close", t("yours.forget"), onRemove);
    this.element = el("li", { "data-room": game.id }, link, remove);
  }

  get awaited() {
    return this.state && awaited(this.state, this.game.seats);
  }

  get isWithPerson() {
    return isWithPerson({ ...this.game, ...(this.state && { mode: this.state.mode }) });
  }

  get isOver() {
    return !this.awaited && (this.state?.status === "finished" || this.#lack === "gone");
  }

  /** Whether it can change while this device does nothing. A rematch is seldom offered after a day. */
  get mayChange() {
    if (!this.state) return this.#lack !== "gone";
    return this.isWithPerson && (!this.isOver || Date.now() - this.state.moved_at < DAY_MS);
  }

  async refresh() {
    try {
      this.state = await fetchState(this.game.id);
    } catch (error) {
      this.#lack = errorCode(error) === "room_not_found" ? "gone" : "unknown";
      if (this.#lack === "gone") this.state = null;
    }
    if (this.state && !this.isOver) await this.#askHowLongItIsKept(this.state).catch(console.warn);
  }

  /**
   * The date says only whether the end can be near. Time in which the server was off does not count.
   * @param {State} state
   */
  async #askHowLongItIsKept({ version, moved_at, keep_days }) {
    const mayBeNear = Math.abs(Date.now() - moved_at) / DAY_MS >= keep_days - NOTICE_DAYS;
    if (!mayBeNear || this.#kept?.version === version) return;
    /** @type {Expiry} */
    const { days_left } = await request(`rooms/${this.game.id}/expiry`);
    this.#kept = { version, days: days_left };
  }

  render() {
    const { state } = this;
    setAttributes(this.element, { "data-yours": Boolean(this.awaited) });
    setText(this.#standing, state ? this.#standingText(state) : t(`yours.${this.#lack}`));
    setText(this.#when, state ? this.#whenText(state) : "");
    if (!state) return;
    const { seats } = this.game;
    const person = state.names[opposite(seats[0])] ?? "";
    const alone = state.strength ? t("name.computer", { level: stepName(state.strength) }) : t("home.mode.local");
    setText(this.#against, state.mode === "online" ? person : alone);
    this.#view ??= new BoardView(state.board.pits.south.length);
    this.#view.orient(seats[0], { south: "", north: "" });
    this.#view.draw(state.board);
    this.#picture.dataset.game = state.game;
    if (!this.#picture.firstChild) this.#picture.append(this.#view.element);
  }

  /** @param {State} state */
  #standingText({ status, board: { turn }, result }) {
    const { seats } = this.game;
    if (this.awaited) return t(this.awaited === "turn" ? "status.turn.you" : `yours.${this.awaited}`);
    if (status === "waiting") return t("status.waiting");
    if (!turn) return t(seats.length === 1 && result?.winner === seats[0] ? "yours.won" : "yours.over");
    return seats.length > 1 ? t("status.turn.they", { name: t(`name.${turn}`) }) : t("yours.their_turn");
  }

  /** @param {State} state */
  #whenText({ version, moved_at, ply }) {
    const count = this.#kept?.version === version ? this.#kept.days : Infinity;
    const when = t(ply > 0 ? "yours.moved" : "yours.begun", { when: timeAgo(moved_at) });
    return count <= NOTICE_DAYS && !this.isOver ? `${when} · ${t("yours.expires", { count })}` : when;
  }
}
