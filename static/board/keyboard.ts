// Keys for the live board: letters and digits sow, arrows move between pits, and Escape skips.

import { centreOf } from "./flight.ts";
import { type Controls, moveAt } from "./pointer.ts";

export const ARROWS: Record<string, [right: number, down: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const PLAYABLE = '[data-pit][aria-disabled="false"]';
/** How far aside a pit may lie, and still count as in line. */
const IN_LINE_PX = 4;

/** Safari before 15.4 throws on the first, but there a tap gives a button no focus. */
export const hasKeyboardFocus = (element: Element): boolean =>
  element.matches(CSS.supports("selector(:focus-visible)") ? ":focus-visible" : ":focus");

export function isMeantElsewhere({ target, ctrlKey, metaKey, altKey, defaultPrevented }: KeyboardEvent): boolean {
  // Whoever types in the chat means to write, even if its field lacks the focus.
  const isTyping = target instanceof Element && target.closest("input,textarea,select,.chat") !== null;
  return (
    isTyping || ctrlKey || metaKey || altKey || defaultPrevented || document.querySelector("dialog[open]") !== null
  );
}

/** The next pit in a direction on the screen, whichever way the board lies. */
export function neighbour(
  board: HTMLElement,
  from: Element,
  [right, down]: [number, number],
  mostAside = IN_LINE_PX,
): HTMLElement | undefined {
  const origin = centreOf(from);
  const pits = Array.from(board.querySelectorAll<HTMLElement>('button, [role="button"]'), (pit) => {
    const { x, y } = centreOf(pit);
    const [dx, dy] = [x - origin.x, y - origin.y];
    return { pit, ahead: dx * right + dy * down, aside: Math.abs(dx * down + dy * right) };
  });
  return pits
    .filter(({ ahead, aside }) => ahead > 1 && aside < mostAside)
    .sort((a, b) => a.ahead + a.aside - b.ahead - b.aside)[0]?.pit;
}

export function listenToKeys(board: HTMLElement, controls: Controls, signal: AbortSignal): void {
  board.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && hasKeyboardFocus(target)) controls.aim(moveAt(target));
  });
  board.addEventListener("focusout", () => controls.aim(null));

  const onKey = (event: KeyboardEvent): void => {
    const { key, target, repeat } = event;
    if (board.offsetParent === null || !(target instanceof Element) || isMeantElsewhere(event)) return;
    const isOnBoard = board.contains(target);
    const direction = ARROWS[key];
    if (direction && isOnBoard) {
      event.preventDefault();
      neighbour(board, target, direction)?.focus();
    } else if (direction?.[0] && target === document.body) {
      // Up and down are left to scroll the page.
      (board.querySelector<HTMLElement>(PLAYABLE) ?? board.querySelector("button"))?.focus();
    } else if (repeat) {
      // A held Enter would click again and again.
      if (isOnBoard && key === "Enter") event.preventDefault();
    } else if (key === "Escape" && controls.isOccupied()) {
      event.preventDefault();
      controls.skip();
    } else if (/^[1-9a-i]$/i.test(key)) {
      const move = moveAt(board.querySelector(`${PLAYABLE}[data-pit="${(Number.parseInt(key, 36) - 1) % 9}"]`));
      if (controls.isOccupied()) controls.skip();
      else if (move) controls.play(move);
    }
  };
  document.addEventListener("keydown", onKey, { signal });
}
