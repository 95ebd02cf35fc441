/** @import { ReviewDialog } from "../review/dialog.js" */
/** @import { State } from "../types.js" */
/** @import { Session } from "./session.js" */

import { el, setText } from "../dom.js";
import { errorText, t } from "../texts.js";

/** Opens the review of a finished game. Its code is fetched only then. */
export class ReviewButton {
  #session;
  /** @type {ReviewDialog | null} kept while closed, so that no move is judged twice */
  #dialog = null;
  /** Tells one finished game from the next, even if none of the play between was seen. */
  #turn = 0;
  #button = el("button", { type: "button", class: "button", "data-action": "review" }, t("review.open"));
  #problem = el("p", { class: "problem", role: "alert" });
  elements = [this.#button, this.#problem];

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#button.addEventListener("click", () => this.#open());
  }

  /**
   * @param {Session} _session
   * @param {State} state
   */
  render(_session, state) {
    if (state.status === "finished" && state.turn_id === this.#turn) return;
    this.#turn = state.turn_id;
    this.#dialog?.remove();
    this.#dialog = null;
  }

  async #open() {
    setText(this.#problem, "");
    try {
      const { loadStyles } = await import("../replay/styles.js");
      const [{ ReviewDialog }] = await Promise.all([import("../review/dialog.js"), loadStyles("review")]);
      const { state } = this.#session;
      if (state?.status !== "finished") return;
      this.#dialog ??= new ReviewDialog(this.#session, state);
      this.#dialog.open();
    } catch (error) {
      console.warn(error);
      setText(this.#problem, errorText("unreachable"));
    }
  }
}
