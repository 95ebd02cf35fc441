// The engine's scores in words.

/** @import { Board, ScoredMove } from "../protocol.js" */
/** @import { Reader } from "./voice.js" */

import { opposite } from "../board/position.js";
import { t } from "../texts.js";
import { sayOf } from "./voice.js";

/** @param {boolean} proven */
export function certaintyText(proven) {
  return t(proven ? "certainty.proven" : "certainty.estimate");
}

/**
 * What a move leads to. Where there are rounds, a score reaches only to the end of the present one.
 * @param {ScoredMove} move
 * @param {Board} board before the move
 * @param {Reader} reader
 */
export function outlookText({ side, margin, proven }, board, reader) {
  const key = board.round ? "outlook.round" : "outlook.game";
  const params = { count: Math.abs(margin), certainty: certaintyText(proven) };
  if (margin === 0) return t(`${key}.level`, params);
  return sayOf(`${key}.ahead`, margin > 0 ? side : opposite(side), reader, params);
}
