/** @import { TournamentState } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { problemLine, tool } from "../controls.js";
import { el, setAttributes, setText } from "../dom.js";
import { errorText, t } from "../texts.js";
import { Desk } from "./desk.js";
import { openMenu } from "./menu.js";
import { OwnCard } from "./own.js";
import { Podium, Standings } from "./standings.js";
import { Wall } from "./wall.js";
import { statusText, titleOf } from "./words.js";

/** A tournament's page. The wall is the same page, with nothing of a player's or the organiser's. */
export class Screen {
  #session;
  #title = el("h1", { dir: "auto" });
  #status = el("p", { class: "quiet", role: "status" });
  #problem = problemLine();
  #parts;
  /** @type {TournamentState | null} */
  #shown = null;

  /** @param {Session} session */
  constructor(session) {
    const [desk, own, podium] = [new Desk(session), new OwnCard(session), new Podium()];
    const [wall, standings] = [new Wall(session), new Standings(session)];
    this.#session = session;
    this.#parts = { always: [desk, own, wall], withState: [podium, standings] };
    const menu = tool("menu", "menu", t("menu.heading"), () => openMenu(session));
    this.element = el(
      "div",
      { class: "screen" },
      el("header", {}, el("div", {}, this.#title, this.#status), menu),
      el("div", { class: "main" }, this.#problem, desk.element, own.element, podium.element, wall.element),
      standings.element,
    );
  }

  /** @param {TournamentState} state */
  render(state) {
    const { id, link, problem } = this.#session;
    setText(this.#problem, problem ? errorText(problem) : link === "lost" ? t("link.lost") : "");
    for (const part of this.#parts.always) part.render(state);
    if (state === this.#shown) return;
    this.#shown = state;
    document.title = `${titleOf(state)} · Siembra`;
    setText(this.#title, titleOf(state));
    setText(this.#status, statusText(this.#session, state));
    setAttributes(this.element, { "data-game": state.game, "data-status": state.status, "data-round": state.round });
    setAttributes(document.documentElement, { "data-wall": id === state.watch_id });
    for (const part of this.#parts.withState) part.render(state);
  }
}
