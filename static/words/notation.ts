// Pits and moves as records write them: capitals for south and small letters for north, or a game's own labels.

import type { Side } from "../net/protocol.d.ts";
import { hasText, t } from "./texts.ts";

const labelsOf = (game: string): string => (hasText(`game.${game}.pits`) ? t(`game.${game}.pits`) : "");

export function pitLabel(game: string, { side, pit }: { side: Side; pit: number | null }): string {
  return labelsOf(game)[pit ?? 0] ?? String.fromCharCode((side === "south" ? 65 : 97) + (pit ?? 0));
}

export function moveText(
  game: string,
  move: { side: Side; pit: number | null; kind: string; written?: string | null },
): string {
  return (
    move.written ??
    (move.kind === "sow" ? pitLabel(game, move) : t(`moves.${move.kind}`, { pit: pitLabel(game, move) }))
  );
}

export function marginText({ margin }: { margin: number }): string {
  return margin < 0 ? `−${-margin}` : `${margin > 0 ? "+" : ""}${margin}`;
}

/** A side named with its pits' letters, where those tell the sides apart. */
export const sideLabel = (game: string, side: Side): string =>
  t(labelsOf(game) ? `name.${side}` : `study.side.${side}`);
