// Choosing a pit or a store of a board that is being set up, by a tap or by the arrows.

import type { Side } from "../net/protocol.d.ts";
import { ARROWS, neighbour } from "./keyboard.ts";
import { moveAt } from "./pointer.ts";
import type { Place } from "./position.ts";

export function listenToChoices(board: HTMLElement, onChoose: (place: Place) => void): void {
  const hollowOf = ({ target }: Event): HTMLElement | null => (target as Element).closest('[role="button"]');
  const choose = (hollow: HTMLElement | null | undefined): void => {
    if (!hollow) return;
    hollow.focus();
    onChoose(moveAt(hollow) ?? { side: hollow.dataset.store as Side, pit: null });
  };
  board.addEventListener("click", (event) => choose(hollowOf(event)));
  board.addEventListener("keydown", (event) => {
    const [hollow, direction] = [hollowOf(event), ARROWS[event.key]];
    if (!hollow || event.altKey || event.metaKey) return;
    // A store is in line with no pit.
    if (direction) choose(neighbour(board, hollow, direction, Infinity));
    if (direction || event.key === " ") event.preventDefault();
  });
}
