import { showBadge } from "../../net/waiting.ts";
import { stopAlerts, syncAlerts } from "../alerts.js";
import { button } from "../controls.js";
import { el, setText } from "../dom.js";
import { adoptGames, carriedGames, forgetGame, keptGames, syncGames } from "../kept-games.js";
import { watchStored } from "../storage.js";
import { t } from "../texts.js";
import { GameRow } from "./game-row.js";

/** The rest are folded away, unless they are being played with a person. */
const GAMES_IN_VIEW = 3;
const REFRESH_MS = 5000;
/** A hidden tab only keeps its title true. */
const HIDDEN_REFRESH_MS = 30_000;
/** A double tap on Remove must not also take the row that moves up. */
const SETTLE_MS = 500;

/** @param {GameRow} row */
function rank({ awaited, isWithPerson, isOver }) {
  if (isOver) return 4;
  return (awaited ? 0 : 2) + (isWithPerson ? 0 : 1);
}

/** The games on this device, those that wait for the reader first. It keeps itself fresh. */
export class YourGames {
  /** @type {Map<string, GameRow>} */
  #rows = new Map();
  #timer = 0;
  #removedAt = -SETTLE_MS;
  #heading = el("h2", { tabindex: -1 }, t("yours.heading"));
  #inView = el("ul");
  #older = el("ul");
  #summary = el("summary");
  #folded = el("details", {}, this.#summary, this.#older);
  #notice = el("p", { class: "undo", role: "status" });
  element;

  /** @param {Node} carry the way to take them to another device */
  constructor(carry) {
    const header = el("header", {}, this.#heading, carry);
    this.element = el("section", { class: "yours" }, header, this.#inView, this.#folded, this.#notice);
    this.#folded.addEventListener("toggle", () => this.#render());
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    watchStored("games", () => this.refresh(false));
  }

  /** @param {boolean} [all] whether to check even those that only this browser can have changed */
  async refresh(all = true) {
    clearTimeout(this.#timer);
    const rows = keptGames().map((game) => this.#rows.get(game.id) ?? new GameRow(game, () => this.#remove(game.id)));
    this.#rows = new Map(rows.map((row) => [row.game.id, row]));
    this.#render();
    const due = rows.filter((row) => all || row.mayChange);
    await Promise.all(due.map((row) => row.refresh()));
    this.#render();
    showBadge(keptGames(), async (id) => this.#rows.get(id)?.state ?? null);
    clearTimeout(this.#timer);
    // No more than a request a second, however many games there are.
    const pause = Math.max(document.hidden ? HIDDEN_REFRESH_MS : REFRESH_MS, all ? 0 : due.length * 1000);
    this.#timer = setTimeout(() => this.refresh(false), pause);
  }

  #render() {
    const rows = [...this.#rows.values()].sort((a, b) => rank(a) - rank(b));
    const older = rows.filter((row, index) => index >= GAMES_IN_VIEW && (row.isOver || !row.isWithPerson));
    const inView = rows.filter((row) => !older.includes(row));
    for (const [list, listed] of /** @type {const} */ ([
      [this.#inView, inView],
      [this.#older, this.#folded.open ? older : []],
    ])) {
      for (const row of listed) row.render();
      const elements = listed.map((row) => row.element);
      // Moving a row would drop the focus in it.
      const isSame = elements.length === list.children.length && elements.every((one, at) => one === list.children[at]);
      if (!isSame) list.replaceChildren(...elements);
    }
    this.element.hidden = rows.length === 0 && !this.#notice.firstChild;
    this.#folded.hidden = older.length === 0;
    setText(this.#summary, t("yours.more", { count: older.length }));
    const waiting = rows.filter((row) => row.awaited).length;
    document.title = (waiting > 0 ? `(${waiting}) ` : "") + t("home.title");
  }

  /** @param {string} id */
  #remove(id) {
    if (performance.now() - this.#removedAt < SETTLE_MS) return;
    this.#removedAt = performance.now();
    const removed = carriedGames().filter((game) => game.id === id);
    const stopped = stopAlerts(id);
    forgetGame(id);
    const done = Promise.allSettled([stopped, syncGames()]);
    const restore = async () => {
      if (performance.now() - this.#removedAt < SETTLE_MS) return;
      adoptGames(removed);
      this.#notice.replaceChildren();
      this.#heading.focus();
      this.refresh(false);
      await done;
      await Promise.all([syncGames(), syncAlerts()]);
    };
    const undo = button({ "data-action": "undo" }, restore, t("yours.undo"));
    this.#notice.replaceChildren(el("span", {}, t("yours.removed")), undo);
    this.refresh(false);
    undo.focus();
  }
}
