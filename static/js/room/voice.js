// Who is "you" depends on the seats that the reader holds.

/** @import { Params } from "../texts.js" */
/** @import { Side } from "../types.js" */

import { t } from "../texts.js";

/** @typedef {{seats: Side[], level: string | null}} Reader the reader's seats, and the computer's level if it plays */

/**
 * @param {Side} side
 * @param {Reader} reader
 */
export function isComputer(side, { level }) {
  return level !== null && side === "north";
}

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
  const { seats, level } = reader;
  if (isComputer(side, reader)) return t("name.computer", { level: t(`level.${level}`) });
  if (seats.length !== 1) return t(`name.${side}`);
  return t(seats[0] === side ? "name.you" : "name.opponent");
}

/** @param {Reader} reader */
export function namesOf(reader) {
  return { south: nameOf("south", reader), north: nameOf("north", reader) };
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
  if (seats.length !== 1) return t(`${key}.they`, { ...params, name: t(`name.${side}`) });
  return t(seats[0] === side ? `${key}.you` : `${key}.they`, { ...params, name: t("name.your_opponent") });
}
