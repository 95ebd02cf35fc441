/** @import { ScoredMove, State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { errorCode, fetchHint } from "../api.js";
import { button } from "../controls.js";
import { setAttributes } from "../dom.js";
import { errorText, t } from "../texts.js";
import { pitLabel } from "../words/notation.js";
import { outlookText } from "../words/outlook.js";

/** @typedef {{turn_id: number, move?: ScoredMove, problem?: string}} Question with neither, it awaits its answer */

/** The Hint button and its answer, which lasts as long as the board that it was asked about. */
export class Hint {
  #session;
  #onChange;
  /** @type {Question | null} */
  #question = null;
  #mayAsk = false;
  /** For the words under the board. */
  text = "";
  button = button({ "data-action": "hint" }, () => this.#ask(), t("hint.ask"));

  /**
   * @param {Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
  }

  /** The move to mark on the board. A four is left for the player to find. */
  get move() {
    const move = this.#question?.move;
    return move?.kind === "sow" ? move : null;
  }

  /**
   * @param {State} state the one on the board
   * @param {boolean} occupied whether the words under the board are needed for something else
   */
  render(state, occupied) {
    const session = this.#session;
    if (occupied || this.#question?.turn_id !== session.state?.turn_id) this.#question = null;
    this.#mayAsk = !occupied && session.moves.length > 0 && (!this.#question || Boolean(this.#question.problem));
    this.button.hidden = state.mode === "online" || state.status !== "playing" || session.seats.length === 0;
    // Not `disabled`, which would throw away the keyboard's focus.
    setAttributes(this.button, { "aria-disabled": String(!this.#mayAsk) });
    this.text = this.#answer(state);
  }

  /** @param {State} state */
  #answer({ board }) {
    if (!this.#question) return "";
    const { move, problem } = this.#question;
    if (problem) return errorText(problem);
    if (!move) return t("hint.thinking");
    const outlook = outlookText(move, board, this.#session);
    return move.kind === "sow" ? t("hint.pit", { pit: pitLabel(move), outlook }) : t(`hint.${move.kind}`, { outlook });
  }

  async #ask() {
    const { id, state } = this.#session;
    if (!state || !this.#mayAsk) return;
    /** @type {Question} */
    const question = { turn_id: state.turn_id };
    this.#question = question;
    this.#onChange();
    try {
      const { turn_id, moves } = await fetchHint(id);
      // The server's board may be ahead of ours. `render` drops a question about any other turn.
      Object.assign(question, { turn_id, move: moves[0] });
    } catch (error) {
      question.problem = errorCode(error);
    }
    this.#onChange();
  }
}
