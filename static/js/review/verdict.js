/** @import { Side, Verdict } from "../protocol.js" */

/**
 * A side's lead in seeds after a move, with best play from there.
 * @param {Side} side
 * @param {Verdict} verdict
 */
export function leadOf(side, { played }) {
  return played.side === side ? played.margin : -played.margin;
}

/**
 * What a move gave away. That is a difference, so it is proven only if both of its scores are.
 * @param {Verdict} verdict
 */
export function lossOf({ played, best }) {
  return { seeds: best.margin - played.margin, proven: best.proven && played.proven };
}
