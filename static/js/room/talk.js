/** @import { ChatLine } from "../protocol.js" */
/** @import { ChatSheet } from "./chat-sheet.js" */
/** @import { Session } from "./session.js" */

import { tool } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { keepInTab, readFromTab } from "../storage.js";
import { t } from "../texts.js";
import { lineText } from "../words/voice.js";

const BUBBLE_MS = 5000;

/** The chat's button, with its unread mark and a glimpse of each new line. The sheet is fetched when first opened. */
export class Talk {
  #session;
  /** @type {ChatSheet | null} */
  #sheet = null;
  /** The versions of the last line that was read, and of the last that was glimpsed. */
  #read = Number(readFromTab("chat_read"));
  #glimpsed;
  #timer = 0;
  button = tool("chat", "chat", t("chat.heading"), () => this.#open());
  bubble = el("p", { class: "bubble", role: "status", dir: "auto" });

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#glimpsed = session.chat[session.chat.length - 1]?.version ?? 0;
  }

  /** @param {Session} session */
  render({ state, seats, chat, link }) {
    this.button.hidden = state?.mode !== "online" || seats.length === 0;
    this.button.disabled = link !== "live" && !this.#sheet;
    if (this.button.hidden) this.#sheet?.element.close();
    this.#sheet?.render();
    const theirs = chat.filter(({ side }) => side !== seats[0]);
    const last = theirs[theirs.length - 1];
    if (last && last.version > this.#read && this.#sheet?.element.open) {
      this.#read = this.#glimpsed = last.version;
      keepInTab("chat_read", String(last.version));
      setText(this.bubble, "");
    }
    if (last && last.version > this.#glimpsed) this.#glimpse(last);
    const count = theirs.filter(({ version }) => version > this.#read).length;
    const label = count > 0 ? t("chat.unread", { count }) : t("chat.heading");
    setAttributes(this.button, { "data-unread": count > 0, "aria-label": label });
  }

  /** @param {ChatLine} line */
  #glimpse(line) {
    this.#glimpsed = line.version;
    setText(this.bubble, lineText(line));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => setText(this.bubble, ""), BUBBLE_MS);
  }

  async #open() {
    try {
      const { ChatSheet } = await import("./chat-sheet.js");
      this.#sheet ??= new ChatSheet(this.#session);
      this.#sheet.element.showModal();
      this.render(this.#session);
    } catch (error) {
      console.warn(error);
      this.#session.report("unreachable");
    }
  }
}
