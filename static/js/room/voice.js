// Who is "you" depends on the seats that the reader holds.

/** @import { Params } from "../texts.js" */
/** @import { Side } from "../types.js" */

import { t } from "../texts.js";

/**
 * @param {Side} side
 * @param {Side[]} seats
 */
export function nameOf(side, seats) {
  if (seats.length !== 1) return t(`name.${side}`);
  return t(seats[0] === side ? "name.you" : "name.opponent");
}

/**
 * A sentence about a side. Each has a `.you` and a `.they` form, because verbs change with the person.
 * @param {string} key
 * @param {Side} side
 * @param {Side[]} seats
 * @param {Params} [params]
 */
export function sayOf(key, side, seats, params = {}) {
  if (seats.length !== 1) return t(`${key}.they`, { ...params, name: t(`name.${side}`) });
  return t(seats[0] === side ? `${key}.you` : `${key}.they`, { ...params, name: t("name.your_opponent") });
}
