/** @import { Pairing, TournamentState } from "../protocol.js" */
/** @import { Session } from "./session.js" */

import { t } from "../texts.js";

/** @param {number} points */
export const pointsText = (points) =>
  `${points >= 1 || points === 0 ? Math.floor(points) : ""}${points % 1 ? "½" : ""}`;

/** @param {Pairing} game */
export const resultText = ({ winner }) =>
  winner ? { south: "1–0", north: "0–1", draw: "½–½", nobody: "0–0" }[winner] : "…";

/**
 * Why a result is not that of a game like any other, if it is not.
 * @param {Pairing} game
 */
export function remarkOn({ outcome, counts }) {
  if (!counts) return t("results.not_counted");
  const wasNotPlayed = outcome === "forfeited" || outcome === "both_forfeited" || outcome === "not_played";
  return wasNotPlayed ? t(`tournament.outcome.${outcome}`) : "";
}

/** @param {TournamentState} state */
export const titleOf = ({ name, game }) => name ?? t("tournament.of", { game: t(`game.${game}`) });

/**
 * Keeps a right-to-left name from reordering the sentence that it is in.
 * @type {(session: Session, player: number | null) => string}
 */
export const inSentence = (session, player) => `\u2068${session.labelOf(player)}\u2069`;

/** @type {(session: Session, state: TournamentState) => string} */
export function statusText({ games }, { status, round, last_round, players }) {
  if (status === "waiting") return t("tournament.joined", { count: players.length });
  if (status === "finished") return t("tournament.over");
  const count = games.filter((game) => !game.winner).length;
  const going = count > 0 ? t("tournament.going", { count }) : t("tournament.round_over");
  return `${t("tournament.round", { round, of: last_round })} · ${going}`;
}
