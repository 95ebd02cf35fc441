/** @import { ChatLine, Phrase } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { opposite } from "../board/position.js";
import { button } from "../controls.js";
import { el, setText } from "../dom.js";
import { shield } from "../taps.js";
import { t } from "../texts.js";
import { lineText, nameOf, nearSide, sayOf } from "../words/voice.js";

/** @type {Phrase[]} */
const PHRASES = ["hello", "good_luck", "well_played", "thanks", "oops", "one_moment", "good_game"];
/** The server takes 200 letters, and a Tamil letter or an emoji is several of what `maxlength` counts. */
const LONGEST_LINE = 800;

/** What the two players have said, and the ways to say more. */
export class Chat {
  #session;
  #log = el("div", { class: "lines", role: "log", tabindex: 0, "aria-label": t("chat.heading") });
  #input = el("input", { maxlength: LONGEST_LINE, dir: "auto", autocomplete: "off", "aria-label": t("chat.message") });
  #note = el("p", { class: "quiet", role: "status" });
  #compose;
  #mute;
  /** The version of the last line in the log. */
  #logged = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#input.placeholder = t("chat.message");
    const phrases = PHRASES.map((phrase) =>
      button({}, () => session.command({ type: "chat", phrase }), t(`phrase.${phrase}`)),
    );
    const form = el("form", {}, this.#input, el("button", { class: "button primary" }, t("chat.send")));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#draft) session.command({ type: "chat", text: this.#draft });
    });
    this.#compose = el("fieldset", {}, el("div", { class: "phrases" }, ...phrases), form);
    const toggle = () => {
      shield(this.#mute);
      session.command({ type: "mute", muted: !session.state?.muted[nearSide(session)] });
    };
    this.#mute = button({ class: "button plain", "data-action": "mute" }, toggle);
    const foot = el("div", { class: "foot" }, this.#note, this.#mute);
    this.parts = [this.#log, this.#compose, foot];
  }

  get #draft() {
    return this.#input.value.replace(/\s+/g, " ").trim();
  }

  render() {
    const session = this.#session;
    const { state, chat, link } = session;
    if (!state) return;
    const own = nearSide(session);
    const silencer = [own, opposite(own)].find((side) => state.muted[side]);
    this.#compose.hidden = Boolean(silencer);
    this.#compose.disabled = this.#mute.disabled = link !== "live";
    setText(this.#note, silencer ? sayOf("chat.muted", silencer, session) : t("chat.private"));
    setText(this.#mute, t(state.muted[own] ? "chat.unmute" : "chat.mute"));
    for (const line of chat) if (line.version > this.#logged) this.#append(line);
    while (this.#log.children.length > chat.length) this.#log.firstElementChild?.remove();
  }

  /** @param {ChatLine} line */
  #append(line) {
    const own = this.#session.seats.includes(line.side);
    // The draft stays until the server has it, so a lost connection loses no words.
    if (own && lineText(line) === this.#draft) this.#input.value = "";
    const speaker = el("span", { class: "unseen" }, `${nameOf(line.side, this.#session)}: `);
    this.#log.append(el("p", { "data-own": own }, speaker, el("span", { dir: "auto" }, lineText(line))));
    this.#log.scrollTop = this.#log.scrollHeight;
    this.#logged = line.version;
  }
}
