/** @import { Game, NamedList, Side } from "../protocol.js" */

import { request } from "../api.js";
import { button } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { Replay } from "../replay/replay.js";
import { t } from "../texts.js";
import { writeFragment } from "./fragment.js";

/** Replays one game's records. A replay listens to the document for good, so one serves every record. */
export class RecordedGame {
  #game;
  #replay;
  /** @type {NamedList | null} */
  #record = null;
  /** Neither side is the reader's. */
  #reader = { seats: [], level: null, names: /** @type {NamedList["names"]} */ ({ south: null, north: null }) };
  #heading = el("h2", { tabindex: -1 });
  #outcome = el("p", { class: "quiet" });
  #warnings = el("ul", { class: "advice warnings", "aria-live": "polite" });
  #play = el("a", { class: "button primary", "data-action": "play-from-here" }, t("record.play_from_here"));

  /**
   * @param {Game} game
   * @param {() => void} onClose
   */
  constructor(game, onClose) {
    this.#game = game;
    this.#replay = new Replay(game.pits, this.#reader, { onChange: () => this.#link() });
    const another = button({ "data-action": "another" }, onClose, t("record.another"));
    this.element = el(
      "section",
      { class: "recorded", "data-game": game.name },
      el("div", {}, this.#heading, this.#outcome, this.#warnings),
      el("div", { class: "replay-box" }, this.#replay.element),
      this.#replay.bar,
      el("div", { class: "record-actions" }, this.#play, another),
    );
  }

  /** @param {NamedList} record */
  open(record) {
    const { game, options, position, moves, names, result } = record;
    /** @param {Side} side */
    const name = (side) => names[side] ?? t(`name.${side}`);
    const ending = result?.winner
      ? t("record.won", { name: name(result.winner) })
      : t(result ? "record.drawn" : "record.unfinished");
    const warnings = record.warnings.map(({ reason, text }) =>
      el("li", {}, t(`record.doubt.${reason}`), " ", el("code", { dir: "auto" }, text)),
    );
    this.#warnings.replaceChildren(...warnings);
    this.#record = record;
    this.#reader.names = names;
    this.#heading.replaceChildren(el("bdi", {}, name("south")), " – ", el("bdi", {}, name("north")));
    this.#heading.focus();
    setText(this.#outcome, `${t(`game.${game}`)} · ${ending}`);
    setAttributes(this.#play, { href: null, "aria-disabled": "true" });

    /** @type {(from: number, count: number) => Promise<import("../protocol.js").HistoryPage>} */
    const load = (from, count) => {
      const line = moves.slice(0, from + count).map(({ side, pit, kind }) => ({ side, pit, kind }));
      return request("play", { game, options, position, moves: line, from, count });
    };
    this.#replay.open({ moves, load });
  }

  stop() {
    this.#replay.stop();
  }

  /** The last board of a finished game has nobody to move, so there is no playing from it. */
  #link() {
    const position = this.#replay.board;
    const options = this.#record?.options ?? {};
    const href = position?.turn && writeFragment({ game: this.#game, options, position });
    setAttributes(this.#play, { href, "aria-disabled": !href && "true" });
  }
}
