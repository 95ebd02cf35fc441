/** @import { State } from "../protocol.js" */
/** @import { RowPit } from "../board/position.js" */
/** @import { Session } from "./session.js" */

import { markAt } from "../board/marks.js";
import { button } from "../controls.js";
import { setAttributes, setText } from "../dom.js";
import { shield } from "../taps.js";
import { hasText, t } from "../texts.js";
import { pitLabel } from "../words/notation.js";

/**
 * Why a pit that has seeds cannot be sown, for a reader who did not see the move that led here.
 * @param {State} state
 */
function barredText({ game, board, legal }) {
  const key = `game.${game}.barred`;
  const isBarred = board.turn && board.pits[board.turn].some((seeds, pit) => seeds > 0 && !legal.includes(pit));
  return isBarred && hasText(key) ? t(key) : "";
}

/** The moves that are not a sowing: a swap, and the claim of a four. */
export class Choices {
  /** Whether the next pit that is chosen is claimed, not sown. */
  picking = false;
  /** What to tell the reader about them. */
  prompt = "";
  #session;
  #onChange;
  /** @type {RowPit | null} the pit of a wrong claim */
  #wrong = null;
  #turn = 0;
  #ready = false;
  #swap = button({ "data-action": "swap" }, () => this.#session.act({ type: "swap" }), t("swap.button"));
  #claim = button({ "data-action": "claim" }, () => {
    // A double tap would turn it on and off, and the next tap would sow the four.
    shield(this.#claim);
    this.#pick(this.#ready && !this.picking);
  });
  elements = [this.#swap, this.#claim];

  /**
   * @param {Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
  }

  /** The pits that answer a tap. For a claim that is every open one, so that none is given away. */
  get pits() {
    const { moves, state } = this.#session;
    if (!this.picking || !state || moves.length === 0) return moves;
    const [{ side }] = moves;
    return state.board.pits[side].map((_, pit) => ({ side, pit })).filter((place) => !markAt(state.board, place));
  }

  /** @param {RowPit} move one of `pits` */
  choose({ side, pit }) {
    if (!this.picking) this.#session.act({ type: "move", pit });
    else if (this.#session.state?.claimable.includes(pit)) {
      this.picking = false;
      this.#session.act({ type: "claim", pit });
    } else this.#pick(true, { side, pit });
  }

  cancel() {
    if (this.picking) this.#pick(false);
  }

  /** @param {boolean} settled whether the live board is on show, and at rest */
  render(settled) {
    const { state, moves, seats } = this.#session;
    if (!state) return;
    this.#ready = settled && moves.length > 0;
    if (!this.#ready || state.turn_id !== this.#turn) [this.picking, this.#wrong] = [false, null];
    this.#turn = state.turn_id;
    const swappable = this.#ready && state.swappable;
    const claims = state.has_claims && state.status === "playing" && seats.length > 0;
    if (swappable && this.#swap.hidden) shield(this.#swap);
    this.#swap.hidden = !swappable;
    // It stays between turns, to keep its place and the keyboard's focus.
    setAttributes(this.#claim, { hidden: !claims, "aria-disabled": String(!this.#ready) });
    setText(this.#claim, t(this.picking ? "claim.cancel" : "claim.button"));
    if (this.#wrong) this.prompt = t("claim.wrong", { pit: pitLabel(this.#wrong) });
    else if (this.picking) this.prompt = t("claim.pick");
    else if (swappable) this.prompt = t("swap.about");
    else this.prompt = this.#ready ? barredText(state) : "";
  }

  /**
   * @param {boolean} picking
   * @param {RowPit | null} [wrong]
   */
  #pick(picking, wrong = null) {
    this.picking = picking;
    this.#wrong = wrong;
    this.#onChange();
  }
}
