/** @import { ChatLine } from "../protocol.js" */
/** @import { Chat } from "./chat.js" */
/** @import { Session } from "./session.js" */

import { el, setAttributes, setText } from "../dom.js";
import { keepInTab, readFromTab } from "../storage.js";
import { t } from "../texts.js";
import { lineText } from "../words/voice.js";
import { Panel } from "./panel.js";

const BUBBLE_MS = 5000;

/** The chat's panel, its unread mark and a glimpse of each new line. What is in the panel is fetched when first shown. */
export class Talk {
  #session;
  /** @type {Chat | null} */
  #chat = null;
  #isFetching = false;
  #onChange;
  /** The versions of the last line that was read, and of the last that was glimpsed. */
  #read = Number(readFromTab("chat_read"));
  #glimpsed;
  #timer = 0;
  bubble = el("p", { class: "bubble", role: "status", dir: "auto" });

  /**
   * @param {Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.panel = new Panel("chat", "chat", onChange);
    this.#onChange = onChange;
    this.#session = session;
    this.#glimpsed = session.chat[session.chat.length - 1]?.version ?? 0;
  }

  /** @param {Session} session */
  render({ state, seats, chat, link }) {
    this.panel.render(
      state?.mode === "online" && state.status !== "waiting" && state.tournament?.chat !== false && seats.length > 0,
    );
    const { shown, button } = this.panel;
    if (shown && link === "live" && !this.#isFetching) this.#fetch();
    if (shown) this.#chat?.render();
    const theirs = chat.filter(({ side }) => side !== seats[0]);
    const last = theirs[theirs.length - 1];
    if (last && last.version > this.#read && shown) {
      this.#read = this.#glimpsed = last.version;
      keepInTab("chat_read", String(last.version));
      setText(this.bubble, "");
    }
    if (last && last.version > this.#glimpsed) this.#glimpse(last);
    const count = theirs.filter(({ version }) => version > this.#read).length;
    const label = count > 0 ? t("chat.unread", { count }) : t("chat.heading");
    setAttributes(button, { "data-unread": count > 0, "aria-label": label });
  }

  /** @param {ChatLine} line */
  #glimpse(line) {
    this.#glimpsed = line.version;
    setText(this.bubble, lineText(line));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => setText(this.bubble, ""), BUBBLE_MS);
  }

  async #fetch() {
    this.#isFetching = true;
    try {
      const { Chat } = await import("./chat.js");
      this.#chat = new Chat(this.#session);
      this.panel.body.append(...this.#chat.parts);
      this.#onChange();
    } catch (error) {
      console.warn(error);
      this.#session.report("unreachable");
      this.#isFetching = false;
    }
  }
}
