// The engine's scores in words.

import { opposite } from "../board/position.ts";
import type { Board, ScoredMove } from "../net/protocol.d.ts";
import { t } from "./texts.ts";
import { type Reader, sayOf } from "./voice.ts";

export const certaintyText = (proven: boolean): string => t(proven ? "certainty.proven" : "certainty.estimate");

/** What a move from a board leads to. Where there are rounds, a score reaches only to the end of the present one. */
export function outlookText({ side, margin, proven }: ScoredMove, board: Board, reader: Reader): string {
  const key = board.round ? "outlook.round" : "outlook.game";
  const params = { count: Math.abs(margin), certainty: certaintyText(proven) };
  if (margin === 0) return t(`${key}.level`, params);
  return sayOf(`${key}.ahead`, margin > 0 ? side : opposite(side), reader, params);
}
