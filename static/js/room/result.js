/** @import { Side, State } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { opposite } from "../board/position.js";
import { button, problemLine, tool } from "../controls.js";
import { el, setAttributes } from "../dom.js";
import { icon } from "../icons.js";
import { TOP_STEP } from "../ladder.js";
import { analysisPath } from "../links.js";
import { playerName } from "../name.js";
import { siteUrl } from "../site.js";
import { shield } from "../taps.js";
import { t } from "../texts.js";
import { scoreText } from "../words/story.js";
import { nameOf, nearSide, sayOf, stepName, winnerText } from "../words/voice.js";
import { passOn } from "./sheets.js";
import { goToTournament, returnSoon } from "./tournament.js";

const CONFETTI = 28;

/** Seeds thrown in the air. Each flies its own way. */
function confetti() {
  const seeds = Array.from({ length: CONFETTI }, (_, index) => {
    const seed = el("i");
    seed.style.cssText = `--aim:${Math.random() - 0.5};--lift:${Math.random()};background:var(--seed-${index % 5})`;
    return seed;
  });
  return el("div", { class: "confetti", "aria-hidden": "true" }, ...seeds);
}

/** @type {(state: State, session: Session) => string} */
function reasonText({ result }, session) {
  const { winner, reason } = result ?? {};
  if (winner && (reason === "resign" || reason === "time" || reason === "forfeit"))
    return sayOf(`ended.${reason}`, opposite(winner), session);
  if (reason === "forfeit") return t("ended.deserted");
  return t(`ended.${winner || reason !== "seeds" ? reason : "level"}`);
}

/** @type {(state: State, seats: Side[]) => number} the step above after a win over the computer, or else 0 */
function nextStep({ strength, result }, seats) {
  return strength && strength < TOP_STEP && result?.winner && seats.includes(result.winner) ? strength + 1 : 0;
}

/** @type {(state: State, strength: number, problem: HTMLElement) => HTMLButtonElement} */
function stepButton({ game, options, clock }, strength, problem) {
  const time = clock && { minutes: clock.minutes, increment: clock.increment };
  const room = /** @type {const} */ ({ game, options, clock: time, mode: "computer", strength, name: playerName() });
  const start = async () => (await import("../create.js")).startRoom(room, [element], problem);
  const label = t("ended.next_step", { level: stepName(strength) });
  const element = button({ class: "button primary", "data-action": "next-step" }, start, label);
  return element;
}

/** The end of a game: who won, by how much and why, and what to do next. */
export class ResultCard {
  element = el("section", { class: "overlay result", "aria-label": t("ended.heading"), tabindex: -1, hidden: true });
  /** Brings the card back once it has been put away. */
  button = button({ "data-action": "result", hidden: true }, () => this.#putAway(false), t("ended.heading"));
  #session;
  #onChange;
  #rematch;
  #drawn = "";
  #isPutAway = false;

  /**
   * @param {Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    const rematch = () => session.may.includes("rematch") && session.command({ type: "offer", kind: "rematch" });
    this.#session = session;
    this.#onChange = onChange;
    this.#rematch = button({ class: "button primary", "data-action": "rematch" }, rematch, t("action.rematch"));
  }

  /**
   * @param {State} state
   * @param {boolean} isAtRest whether the live board is on show, and still
   */
  render(state, isAtRest) {
    const { seats, may, names } = this.#session;
    const isOver = state.status === "finished";
    const identity = isOver ? JSON.stringify([state.turn_id, state.result, seats, names]) : "";
    if (!isOver) [this.#drawn, this.#isPutAway] = ["", false];
    const isShown = isOver && isAtRest && !this.#isPutAway;
    if (isShown && identity !== this.#drawn) this.#draw(state, this.#drawn === "");
    if (isShown) this.#drawn = identity;
    const appears = isShown && this.element.hidden;
    if (appears) shield(this.element);
    this.element.hidden = !isShown;
    if (appears && document.activeElement === document.body) this.element.focus({ preventScroll: true });
    this.button.hidden = !(isOver && isAtRest && this.#isPutAway);
    // Not `disabled`, which would throw away the keyboard's focus.
    setAttributes(this.#rematch, { "aria-disabled": String(!may.includes("rematch")) });
  }

  /** @param {boolean} isPutAway */
  #putAway(isPutAway) {
    this.#isPutAway = isPutAway;
    this.element.querySelector(".confetti")?.remove();
    this.#onChange();
    (isPutAway ? this.button : this.element.querySelector("button"))?.focus();
  }

  /**
   * @param {State} state
   * @param {boolean} isNew
   */
  #draw(state, isNew) {
    const session = this.#session;
    const { result, board, score, watch_id, game_number, game, ply } = state;
    const [near, winner] = [nearSide(session), result?.winner];
    const heading = winnerText(result, session);
    /** @param {Side} side */
    const column = (side) =>
      el(
        "p",
        { "data-won": side === winner },
        el("b", {}, `${board.stores[side]}`),
        el("bdi", {}, nameOf(side, session)),
      );
    const draws = score.draws > 0 ? ` · ${t("ended.draws", { count: score.draws })}` : "";
    const tally = t("ended.tally", { score: `${score[near]}–${score[opposite(near)]}` }) + draws;
    const share = () => {
      const outsider = { ...session, seats: [] };
      const text = t("ended.share", { game: t(`game.${game}`), score: scoreText(board.stores, outsider) });
      passOn(t("share.send"), analysisPath(watch_id, game_number, ply + Number(result?.reason === "count")), text);
    };
    const newGame = el("a", { class: "button primary", href: siteUrl("").href }, t("room.new_game"));
    const review = el(
      "a",
      { class: "button", "data-action": "review", href: siteUrl(analysisPath(watch_id, game_number)).href },
      t("ended.review"),
    );
    const [problem, step] = [problemLine(), nextStep(state, session.seats)];
    const climb = step && stepButton(state, step, problem);
    this.#rematch.classList.toggle("primary", !climb);
    const back = { class: "button primary", "data-action": "tournament" };
    const alone = session.seats.length > 0 ? this.#rematch : newGame;
    const again = state.tournament ? button(back, () => goToTournament(session), t("room.tournament")) : alone;
    returnSoon(session);
    this.element.replaceChildren(
      el("h2", {}, heading),
      tool("put-away", "close", t("ended.put_away"), () => this.#putAway(true)),
      el("div", { class: "score" }, column(near), column(opposite(near))),
      el("p", { class: "reason" }, reasonText(state, session)),
      el("p", { class: "tally quiet", hidden: Boolean(state.tournament) }, tally),
      el(
        "div",
        { class: "next" },
        ...(climb ? [climb, again] : [again]),
        review,
        button({ "data-action": "share-result" }, share, icon("share"), t("share.send")),
      ),
      problem,
      isNew && winner && session.seats.includes(winner) ? confetti() : "",
    );
  }
}
