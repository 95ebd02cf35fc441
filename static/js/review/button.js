/** @import { ReviewDialog, ReviewedRoom } from "./dialog.js" */
/** @import { State } from "../protocol.js" */

import { button, problemLine } from "../controls.js";
import { setText } from "../dom.js";
import { errorText, t } from "../texts.js";

/** Opens the review of a finished game. Its code is fetched only then. */
export class ReviewButton {
  #session;
  /** @type {ReviewDialog | null} kept while closed, so that no move is judged twice */
  #dialog = null;
  /** The number of the game to review, or 0 for none. */
  #game = 0;
  /** Tells one ending of a game from another after a takeback, even if none of the play between was seen. */
  #turn = 0;
  #button = button({ "data-action": "review" }, () => this.#open(), t("review.open"));
  #problem = problemLine();
  elements = [this.#button, this.#problem];

  /** @param {ReviewedRoom} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {State} state
   * @param {number} [number] of the game, if not the present one
   */
  point({ status, game_number, turn_id }, number = game_number) {
    const present = number === game_number;
    const [game, turn] = [present && status !== "finished" ? 0 : number, present ? turn_id : 0];
    this.#button.hidden = game === 0;
    if (game === this.#game && turn === this.#turn) return;
    [this.#game, this.#turn] = [game, turn];
    this.#dialog?.remove();
    this.#dialog = null;
  }

  async #open() {
    setText(this.#problem, "");
    try {
      const { loadStyles } = await import("../styles.js");
      const [{ ReviewDialog }] = await Promise.all([import("./dialog.js"), loadStyles("review")]);
      const { state } = this.#session;
      if (!state || this.#game === 0) return;
      this.#dialog ??= new ReviewDialog(this.#session, state, this.#game);
      this.#dialog.open();
    } catch (error) {
      console.warn(error);
      setText(this.#problem, errorText("unreachable"));
    }
  }
}
