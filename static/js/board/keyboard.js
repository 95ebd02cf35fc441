// Keys for the live board: letters and digits sow, arrows move between pits, and Escape skips.

/** @import { Controls } from "./pointer.js" */

import { KEYBOARD_FOCUS } from "../dom.js";
import { centreOf } from "./flight.js";
import { moveAt } from "./pointer.js";

/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PLAYABLE = '[data-pit][aria-disabled="false"]';

/** @param {KeyboardEvent} event */
export function isMeantElsewhere({ target, ctrlKey, metaKey, altKey, defaultPrevented }) {
  const typing = target instanceof HTMLElement && (target.isContentEditable || target.matches("input,textarea,select"));
  return typing || ctrlKey || metaKey || altKey || defaultPrevented || document.querySelector("dialog[open]") !== null;
}

/**
 * The next pit in a direction on the screen, whichever way the board lies.
 * @param {HTMLElement} board
 * @param {Element} from
 * @param {[number, number]} direction
 * @param {number} [reach] how far aside it may lie
 */
export function neighbour(board, from, [right, down], reach = 4) {
  const origin = centreOf(from);
  const pits = Array.from(
    /** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll("button, [role=button]")),
    (pit) => {
      const { x, y } = centreOf(pit);
      const [dx, dy] = [x - origin.x, y - origin.y];
      return { pit, ahead: dx * right + dy * down, aside: Math.abs(dx * down + dy * right) };
    },
  );
  return pits
    .filter(({ ahead, aside }) => ahead > 1 && aside < reach)
    .sort((a, b) => a.ahead + a.aside - b.ahead - b.aside)[0]?.pit;
}

/**
 * @param {HTMLElement} board
 * @param {Controls} controls
 */
export function listenToKeys(board, controls) {
  board.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(KEYBOARD_FOCUS)) controls.aim(moveAt(target));
  });
  board.addEventListener("focusout", () => controls.aim(null));

  document.addEventListener("keydown", (event) => {
    const { key, target, repeat } = event;
    if (board.offsetParent === null || !(target instanceof Element) || isMeantElsewhere(event)) return;
    const onBoard = board.contains(target);
    const direction = ARROWS[key];
    if (direction && onBoard) {
      event.preventDefault();
      neighbour(board, target, direction)?.focus();
    } else if (direction?.[0] && target === document.body) {
      // Up and down are left to scroll the page.
      const first = board.querySelector(PLAYABLE) ?? board.querySelector("button");
      if (first instanceof HTMLElement) first.focus();
    } else if (repeat) {
      // A held Enter would click again and again.
      if (onBoard && key === "Enter") event.preventDefault();
    } else if (key === "Escape") {
      controls.skip();
    } else if (/^[1-9a-i]$/i.test(key)) {
      const pit = (Number.parseInt(key, 36) - 1) % 9;
      const move = moveAt(board.querySelector(`${PLAYABLE}[data-pit="${pit}"]`));
      if (controls.occupied()) controls.skip();
      else if (move) controls.play(move);
    }
  });
}
