// Pits and moves as records write them: capitals for south and small letters for north, or a game's own labels.

/** @import { Side } from "../protocol.js" */

import { hasText, t } from "../texts.js";

let labels = "";

/** @param {string} game the one whose pits the page names from now on */
export function labelPitsOf(game) {
  const key = `game.${game}.pits`;
  labels = hasText(key) ? t(key) : "";
}

/** @param {{side: Side, pit: number | null}} place */
export function pitLabel({ side, pit }) {
  return labels[pit ?? 0] ?? String.fromCharCode((side === "south" ? 65 : 97) + (pit ?? 0));
}

/** @param {{side: Side, pit: number | null, kind: string}} move */
export function moveText(move) {
  return move.kind === "sow" ? pitLabel(move) : t(`moves.${move.kind}`, { pit: pitLabel(move) });
}

/** @param {{margin: number}} score */
export function marginText({ margin }) {
  return margin < 0 ? `−${-margin}` : `${margin > 0 ? "+" : ""}${margin}`;
}

/** @param {Side} side named with its pits' letters, where those tell the sides apart */
export function sideLabel(side) {
  return t(labels ? `name.${side}` : `study.side.${side}`);
}
