// Taps, holds and hovers on the live board.

/** @import { Side } from "../protocol.js" */
/** @import { RowPit } from "./position.js" */

/**
 * @typedef {object} Controls what a reader can do to the live board
 * @property {() => boolean} occupied whether a move or a summary is being shown, so that input only skips it
 * @property {() => void} skip
 * @property {(move: RowPit) => void} play ignores a move that is not allowed
 * @property {(move: RowPit | null) => void} aim names the move to preview
 */

/** A finger that stays longer is asking for the preview. */
const HOLD_MS = 450;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 40;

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
 * @param {HTMLElement} area
 * @param {Controls} controls
 */
export function listenToPointer(area, controls) {
  let press = { time: 0, finger: false, occupied: false };
  /** @type {MouseEvent | null} the last click, unless it was the second half of a double tap */
  let previous = null;

  /**
   * Not every browser counts taps in `detail`.
   * @param {MouseEvent} click
   */
  function repeats(click) {
    if (!previous) return false;
    const near = Math.hypot(click.x - previous.x, click.y - previous.y) < DOUBLE_TAP_PX;
    return click.detail === 2 || (press.finger && near && press.time - previous.timeStamp < DOUBLE_TAP_MS);
  }

  area.addEventListener("pointerdown", (event) => {
    press = { time: event.timeStamp, finger: event.pointerType !== "mouse", occupied: controls.occupied() };
  });
  area.addEventListener("pointerover", (event) => controls.aim(moveAt(event.target)));
  area.addEventListener("pointerleave", () => controls.aim(null));
  area.addEventListener("contextmenu", (event) => press.finger && event.preventDefault());
  area.addEventListener("click", (event) => {
    // A key or a screen reader clicks with no press before it.
    const pressed = event.detail > 0;
    const repeated = pressed && repeats(event);
    const held = pressed && press.finger && event.timeStamp - press.time > HOLD_MS;
    // The sowing may have ended between the press and the release.
    const skips = controls.occupied() || (pressed && press.occupied);
    const move = moveAt(event.target);
    press = { time: event.timeStamp, finger: false, occupied: false };
    previous = repeated || held ? null : event;
    if (repeated || held) return;
    if (skips) controls.skip();
    else if (move) controls.play(move);
  });
}
