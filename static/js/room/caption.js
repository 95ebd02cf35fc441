/** @import { Story } from "../words/story.js" */

import { el, setText } from "../dom.js";
import { t } from "../texts.js";

/** An explanation that is replaced sooner than this stays beside the next one, if both fit. */
const READING_MS = 4000;
/** Tall letters stick out of their line by this much without needing another. */
const SLACK_PX = 6;
/** A screen reader may still be reading the lines before the newest. */
const SPOKEN_LINES = 4;

/** The words under the board. What is seen grows step by step; what is spoken comes once a move. */
export class Caption {
  #when = el("p", { class: "story-when" });
  #earlier = el("p", { class: "story-earlier" });
  #line = el("p", { class: "story" });
  #prompt = el("p", { class: "story-prompt", role: "status" });
  // It can scroll, so the keyboard must be able to reach it.
  element = el("div", { class: "stories", role: "group", tabindex: 0, "aria-label": t("story.label") });
  spoken = el("div", { class: "spoken", "aria-live": "polite" });
  /** @type {{text: string, time: number} | null} */
  #explained = null;

  constructor() {
    this.element.append(this.#prompt, this.#when, " ", this.#earlier, " ", this.#line);
  }

  /**
   * @param {Story} story
   * @param {boolean} [follows] whether the story before it still holds, as it does not after a takeback
   */
  begin(story, follows = false) {
    const last = follows ? this.#explained : null;
    setText(this.#earlier, last && performance.now() - last.time < READING_MS ? last.text : "");
    this.#explained = null;
    this.show(story, false);
    this.element.scrollTop = 0;
  }

  /**
   * @param {Story} story
   * @param {boolean} follow whether to keep the newest sentence in view
   */
  show(story, follow) {
    const { text } = story;
    if (text === this.#line.textContent) return;
    setText(this.#line, text);
    // The newest move has first call on the room.
    if (this.element.scrollHeight > this.element.clientHeight + SLACK_PX) setText(this.#earlier, "");
    if (story.explains) this.#explained = { text, time: performance.now() };
    if (follow) this.element.scrollTop = this.element.scrollHeight;
  }

  /** @param {string} when how long ago it was, or nothing */
  since(when) {
    setText(this.#when, when && t("time.since", { when }));
  }

  /** @param {string} text what the reader may do now, if that needs saying */
  prompt(text) {
    if (text === this.#prompt.textContent) return;
    setText(this.#prompt, text);
    this.element.parentElement?.toggleAttribute("data-prompting", text !== "");
    if (text) this.element.scrollTop = 0;
  }

  /**
   * A new node, because two moves in a row may have the same words.
   * @param {string} text
   */
  say(text) {
    if (this.spoken.childElementCount >= SPOKEN_LINES) this.spoken.firstElementChild?.remove();
    this.spoken.append(el("p", {}, text));
  }
}
