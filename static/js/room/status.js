/** @import { State } from "../protocol.js" */
/** @import { Session } from "./session.js" */
/** @import { Reader } from "../words/voice.js" */

import { opposite } from "../board/position.js";
import { el, setAttributes, setText } from "../dom.js";
import { errorText, optionText, t } from "../texts.js";
import { isComputer, sayOf, winnerText } from "../words/voice.js";

/** Private-use characters that hold the names' places in a sentence, so that each can be given its own `<bdi>`. */
const STAND_INS = { south: "\ue000", north: "\ue001" };

/**
 * @param {State} state
 * @param {Reader} reader
 */
export function resultText({ result, board: { stores } }, reader) {
  const { winner, reason } = result ?? {};
  if (reason === "ruling" || reason === "forfeit" || reason === "unplayed") return winnerText(result, reader);
  if (reason === "draw") return t("result.agreed");
  if (winner && (reason === "resign" || reason === "time")) return sayOf(`result.${reason}`, winner, reader);
  const bySeeds = winner
    ? sayOf("result.win", winner, reader, { won: stores[winner], lost: stores[opposite(winner)] })
    : t("result.draw", { count: stores.south });
  return reason === "count" ? t("result.counted", { result: bySeeds }) : bySeeds;
}

/**
 * @param {Session} session
 * @param {State} state
 * @param {boolean} sowing
 */
function headline(session, state, sowing) {
  const { seats, level, maker, names } = session;
  const reader = {
    seats,
    level,
    maker,
    names: { south: names.south && STAND_INS.south, north: names.north && STAND_INS.north },
  };
  if (sowing) return t("status.sowing");
  if (session.canSit) return names[maker] ? t("status.invited_by", { name: STAND_INS[maker] }) : t("status.invited");
  if (state.status === "waiting") return t("status.waiting");
  if (!state.board.turn) return resultText(state, reader);
  if (session.pending) return t("status.sending");
  // The computer waits while its opponent is away.
  const opposed = seats.length > 0 || session.presence.connected[opposite(state.board.turn)];
  if (isComputer(state.board.turn, reader) && opposed) return t("status.thinking");
  return sayOf("status.turn", state.board.turn, reader);
}

/**
 * @param {string} sentence
 * @param {Session["names"]} names
 */
function withNames(sentence, names) {
  return sentence.split(/\u2068?([\ue000\ue001])\u2069?/).map((part, index) => {
    return index % 2 === 0 ? part : el("bdi", {}, names[part === STAND_INS.south ? "south" : "north"] ?? "");
  });
}

/** @param {State} state */
function gameText({ game, status, board: { round }, round_limit: rounds }) {
  const name = t(`game.${game}`);
  if (!round) return name;
  if (status === "waiting" || rounds === 1) return `${name} · ${optionText("rounds", rounds)}`;
  return rounds ? t("status.round_of", { name, round, rounds }) : t("status.round", { name, round });
}

/** Above the board: which game, whose turn, the result. */
export class StatusPanel {
  #game = el("h1");
  #headline = el("p", { class: "headline", role: "status" });
  element = el("div", { class: "status" }, this.#game, this.#headline);

  /**
   * @param {Session} session
   * @param {State} state the one on the board
   * @param {boolean} sowing
   */
  render(session, state, sowing) {
    const parts = withNames(headline(session, state, sowing), session.names);
    const text = parts.map((part) => (typeof part === "string" ? part : part.textContent)).join("");
    const yours = !sowing && session.moves.length > 0;
    setText(this.#game, state.tournament?.paused ? t("room.paused") : gameText(state));
    // Only settled states are spoken, so that a move is not buried under "Sending" and "Sowing".
    setAttributes(this.#headline, { "aria-live": sowing || session.pending ? "off" : "polite" });
    // A screen reader repeats a live region that is rewritten.
    if (this.#headline.textContent !== text) this.#headline.replaceChildren(...parts);
    setAttributes(this.#headline, { "data-yours": yours });
    if (sowing) return;
    const status = session.link === "lost" ? t("link.lost") : text;
    // The dot still shows in a tab too narrow for words.
    document.title = (yours ? "● " : "") + t("room.title", { status, game: t(`game.${state.game}`) });
  }
}

/** What is wrong, if anything: a lost connection or a refusal. */
export class NoticePanel {
  element = el("p", { class: "problem notice", role: "alert" });

  /** @param {Session} session */
  render({ link, problem }) {
    const lost = link === "lost" ? t("link.lost") : "";
    setText(this.element, problem ? errorText(problem) : lost);
  }
}
