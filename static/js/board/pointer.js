// Taps, holds and hovers on the live board.

/** @import { Side } from "../protocol.js" */
/** @import { RowPit } from "./position.js" */

/**
 * @typedef {object} Controls what a reader can do to the live board
 * @property {() => boolean} occupied whether a move is being shown, so that input only skips it
 * @property {() => void} skip
 * @property {(move: RowPit) => void} play ignores a move that is not allowed
 * @property {(move: RowPit | null) => void} aim names the move to preview
 */

const DOUBLE_TAP_MS = 350;
/** A tap that skips is made in haste, and its second half must not play a pit that has just come into play. */
const AFTER_SKIP_MS = 700;
const DOUBLE_TAP_PX = 40;
/** A click within this time of a release is the same tap. */
const CLICK_MS = 700;

/**
 * @param {EventTarget | null} target
 * @returns {RowPit | null}
 */
export function moveAt(target) {
  const pit = target instanceof Element ? target.closest("[data-pit]") : null;
  if (!(pit instanceof HTMLElement)) return null;
  return { side: /** @type {Side} */ (pit.dataset.side), pit: Number(pit.dataset.pit) };
}

/**
 * A pit previews its move while it is held, and plays on release. A long press makes no click, so clicks will not do.
 * @param {HTMLElement} area
 * @param {Controls} controls
 */
export function listenToPointer(area, controls) {
  /** @type {{pit: Element | null | undefined, skips: boolean, repeats: boolean} | null} */
  let press = null;
  /** @type {PointerEvent | null} the last tap's release, unless that was the second half of a double tap */
  let previous = null;
  let hasSkipped = false;
  let releasedAt = -CLICK_MS;

  /** A finger's events all go to the element on which it came down. @param {PointerEvent} event */
  const pitUnder = ({ x, y }) => document.elementFromPoint(x, y)?.closest("[data-pit]");

  /** @type {(target: Element | null | undefined, skips: boolean) => void} */
  function tap(target, skips) {
    const move = moveAt(target ?? null);
    hasSkipped = skips || controls.occupied();
    if (hasSkipped) controls.skip();
    else if (move) controls.play(move);
  }

  area.addEventListener("pointerdown", (event) => {
    const { x, y, timeStamp, isPrimary, button, target } = event;
    const isNear = previous && Math.hypot(x - previous.x, y - previous.y) < DOUBLE_TAP_PX;
    const pit = target instanceof Element ? target.closest("[data-pit]") : null;
    const repeats = Boolean(
      isNear && previous && timeStamp - previous.timeStamp < (hasSkipped ? AFTER_SKIP_MS : DOUBLE_TAP_MS),
    );
    // The sowing may end between the press and the release.
    press = isPrimary && button === 0 ? { pit, skips: controls.occupied(), repeats } : null;
  });
  area.addEventListener("pointerup", (event) => {
    const tapped = press && press.pit === (pitUnder(event) ?? null) && !press.repeats ? press : null;
    [press, previous, releasedAt] = [null, tapped && event, event.timeStamp];
    if (tapped) tap(tapped.pit, tapped.skips);
  });
  area.addEventListener("pointerover", (event) => controls.aim(moveAt(event.target)));
  area.addEventListener("pointermove", (event) => {
    if (press) controls.aim(press.pit === pitUnder(event) ? moveAt(press.pit ?? null) : null);
  });
  area.addEventListener("pointerleave", () => {
    press = null;
    controls.aim(null);
  });
  area.addEventListener("contextmenu", (event) => press && event.preventDefault());
  // A key or a screen reader clicks with no press before it.
  area.addEventListener("click", ({ detail, timeStamp, target }) => {
    if (target instanceof Element && (detail === 0 || timeStamp - releasedAt > CLICK_MS)) tap(target, false);
  });
}
