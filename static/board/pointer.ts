// Taps, holds and hovers on the board.

import type { Side } from "../net/protocol.d.ts";
import type { RowPit } from "./position.ts";

/** What a reader can do to the board. */
export interface Controls {
  /** Whether a move is being shown, so that input only skips it. */
  isOccupied(): boolean;
  skip(): void;
  /** It ignores a move that is not allowed. */
  play(move: RowPit): void;
  /** Names the move to preview. */
  aim(move: RowPit | null): void;
}

const DOUBLE_TAP_MS = 350;
/** A tap that skips is made in haste, and its second half must not play a pit that has just come into play. */
const AFTER_SKIP_MS = 700;
const DOUBLE_TAP_PX = 40;
/** A click within this time of a release is the same tap. */
const CLICK_MS = 700;

const pitOf = (target: EventTarget | null): HTMLElement | null =>
  target instanceof Element ? target.closest(".pit") : null;

export function moveAt(target: EventTarget | null): RowPit | null {
  const pit = pitOf(target);
  const row = pit?.parentElement;
  return row ? { side: row.dataset.row as Side, pit: [...row.children].indexOf(pit) } : null;
}

/** A pit previews its move while it is held, and plays on release. A long press makes no click, so clicks will not do. */
export function listenToPointer(area: HTMLElement, controls: Controls): void {
  let press: { pit: Element | null; skips: boolean; repeats: boolean } | null = null;
  /** The last tap's release, unless that was the second half of a double tap. */
  let previous: PointerEvent | null = null;
  let hasSkipped = false;
  let releasedAt = -CLICK_MS;

  /** A finger's events all go to the element on which it came down. */
  const pitUnder = ({ x, y }: PointerEvent): Element | null => pitOf(document.elementFromPoint(x, y));

  function tap(target: EventTarget | null, skips: boolean): void {
    const move = moveAt(target);
    hasSkipped = skips || controls.isOccupied();
    if (hasSkipped) controls.skip();
    else if (move) controls.play(move);
  }

  area.addEventListener("pointerdown", ({ x, y, timeStamp, isPrimary, button, target }) => {
    const repeats =
      previous !== null &&
      Math.hypot(x - previous.x, y - previous.y) < DOUBLE_TAP_PX &&
      timeStamp - previous.timeStamp < (hasSkipped ? AFTER_SKIP_MS : DOUBLE_TAP_MS);
    // The sowing may end between the press and the release.
    press = isPrimary && button === 0 ? { pit: pitOf(target), skips: controls.isOccupied(), repeats } : null;
  });
  area.addEventListener("pointerup", (event) => {
    const tapped = press && press.pit === pitUnder(event) && !press.repeats ? press : null;
    [press, previous, releasedAt] = [null, tapped && event, event.timeStamp];
    if (tapped) tap(tapped.pit, tapped.skips);
  });
  area.addEventListener("pointerover", (event) => controls.aim(moveAt(event.target)));
  area.addEventListener("pointermove", (event) => {
    if (press) controls.aim(press.pit === pitUnder(event) ? moveAt(press.pit) : null);
  });
  area.addEventListener("pointerleave", () => {
    press = null;
    controls.aim(null);
  });
  area.addEventListener("contextmenu", (event) => press && event.preventDefault());
  // A key or a screen reader clicks with no press before it.
  area.addEventListener("click", ({ detail, timeStamp, target }) => {
    if (detail === 0 || timeStamp - releasedAt > CLICK_MS) tap(target, false);
  });
}
