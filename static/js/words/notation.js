// Pits and moves as records write them: capitals for south, and small letters for north.

/** @import { Side } from "../protocol.js" */

import { t } from "../texts.js";

/** @param {{side: Side, pit: number | null}} place */
export function pitLabel({ side, pit }) {
  return String.fromCharCode((side === "south" ? 65 : 97) + (pit ?? 0));
}

/** @param {{side: Side, pit: number | null, kind: string}} move */
export function moveText(move) {
  return move.kind === "sow" ? pitLabel(move) : t(`moves.${move.kind}`, { pit: pitLabel(move) });
}

/** @param {{margin: number}} score */
export function marginText({ margin }) {
  return margin < 0 ? `−${-margin}` : `${margin > 0 ? "+" : ""}${margin}`;
}
