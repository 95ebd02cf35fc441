// Who is "you" depends on the seats that the reader holds.

/** @import { Params } from "../texts.js" */
/** @import { ChatLine, Outcome, Side } from "../protocol.js" */

import { t } from "../texts.js";

/**
 * @typedef {object} Reader
 * @property {Side[]} seats the reader's own
 * @property {string | null} level the computer's, if it plays
 * @property {number | null} [strength] its step
 * @property {Side} [maker] the side that faces the computer
 * @property {Record<Side, string | null> | null} [names] those that the players gave
 */

/**
 * @param {Side} side
 * @param {Reader} reader
 */
export function isComputer(side, { level, maker }) {
  return level !== null && side !== maker;
}

/** @type {Record<number, string | undefined>} the steps of the ladder that have names */
export const LEVELS = { 2: "easy", 5: "medium", 8: "hard" };

/** @param {number} step */
export const stepName = (step) => (LEVELS[step] ? t(`level.${LEVELS[step]}`) : t("level.step", { step }));

/**
 * The side that is drawn nearest to the reader.
 * @param {Reader} reader
 */
export function nearSide({ seats }) {
  return seats.length === 1 ? seats[0] : "south";
}

/**
 * @param {Side} side
 * @param {Reader} reader
 */
export function nameOf(side, reader) {
  const { seats, strength } = reader;
  if (isComputer(side, reader)) return t("name.computer", { level: stepName(strength ?? 0) });
  if (seats.length === 1 && seats[0] === side) return t("name.you");
  return reader.names?.[side] ?? t(seats.length === 1 ? "name.opponent" : `name.${side}`);
}

/** @param {Reader} reader */
export function namesOf(reader) {
  return { south: nameOf("south", reader), north: nameOf("north", reader) };
}

/**
 * A long name as a sentence has it, so that it leaves room for what is said. The player's plate has it whole.
 * @param {string} name
 */
export function shortened(name) {
  const letters = name.match(/\P{M}\p{M}*/gu) ?? [];
  return letters.length > 20 ? `${letters.slice(0, 16).join("").replace(/ \S*$/, "")}…` : name;
}

/**
 * A sentence about a side. Each has a `.you` and a `.they` form, because verbs change with the person.
 * @param {string} key
 * @param {Side} side
 * @param {Reader} reader
 * @param {Params} [params]
 */
export function sayOf(key, side, reader, params = {}) {
  const { seats } = reader;
  if (isComputer(side, reader)) return t(`${key}.they`, { ...params, name: t("name.the_computer") });
  const name = shortened(reader.names?.[side] ?? t(seats.length === 1 ? "name.your_opponent" : `name.${side}`));
  return t(seats.length === 1 && seats[0] === side ? `${key}.you` : `${key}.they`, { ...params, name });
}

/** @param {ChatLine} line */
export const lineText = (line) => ("text" in line ? line.text : t(`phrase.${line.phrase}`));

/** @type {(result: Outcome | null, reader: Reader) => string} */
export function winnerText(result, reader) {
  if (result?.winner) return sayOf("ended.won", result.winner, reader);
  return t(result?.reason === "forfeit" || result?.reason === "unplayed" ? "ended.void" : "ended.drawn");
}
