/** @import { State } from "../types.js" */
/** @import { Session } from "./session.js" */

import { el, setText } from "../dom.js";
import { roomUrl } from "../site.js";
import { t } from "../texts.js";

/**
 * @param {HTMLInputElement} input
 * @returns {Promise<boolean>} whether it worked. If not, the text is left selected
 */
async function copy(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // On plain http there is no `navigator.clipboard`, and this is the only way.
    return document.execCommand("copy");
  }
}

/**
 * @param {"invite" | "watch"} kind
 * @param {string} id
 */
function linkField(kind, id) {
  const attributes = { readonly: true, value: roomUrl(id).href, "data-link": kind, "aria-label": t(`share.${kind}`) };
  const input = el("input", attributes);
  const style = kind === "invite" ? "button primary" : "button";
  const button = el("button", { type: "button", class: style, "data-action": `copy-${kind}` }, t("share.copy"));
  const outcome = el("p", { class: "quiet outcome", role: "status" });
  input.addEventListener("focus", () => input.select());
  button.addEventListener("click", async () => {
    setText(outcome, t((await copy(input)) ? "share.copied" : "share.copy_yourself"));
  });
  return el("div", {}, el("div", { class: "link" }, input, button), outcome);
}

/** Before play starts: the link for the maker to send, or the guest's Play button. */
export class InvitePanel {
  #invite;
  #sit = el("button", { type: "button", class: "button primary sit", "data-action": "sit" }, t("room.sit"));
  element = el("div", { class: "invite" });

  /** @param {Session} session */
  constructor(session) {
    this.#invite = el("section", { class: "card" }, el("h2", {}, t("share.invite")), linkField("invite", session.id));
    this.#sit.addEventListener("click", () => session.sit());
  }

  /**
   * @param {Session} session
   * @param {State} state
   */
  render(session, state) {
    const inviting = state.status === "waiting" && session.seats.length > 0;
    const parts = [...(inviting ? [this.#invite] : []), ...(session.canSit ? [this.#sit] : [])];
    if (this.element.firstChild !== (parts[0] ?? null)) this.element.replaceChildren(...parts);
    this.#sit.disabled = session.sitting;
  }
}

/** @param {State} state */
export function watchPanel(state) {
  return el("details", { class: "card" }, el("summary", {}, t("share.watch")), linkField("watch", state.watch_id));
}
