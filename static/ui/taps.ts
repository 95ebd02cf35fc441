// A finger that is already on its way must not press what has only just come under it.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** As long as a slow double tap. */
const MOMENT_MS = 500;
const SAME_PLACE_PX = 30;
/** What lies over other controls, or gives way to them. */
const COVERS = "dialog, .backdrop, .prompt, .overlay, .round-summary, .panel, .notes .button";

/** For a moment after `content` changes to anything truthy, no tap reaches the element's controls. Keys still do. */
export function useShield<Shielded extends Element>(content: unknown): RefObject<Shielded | null> {
  const element = useRef<Shielded>(null);
  useLayoutEffect(() => {
    const shielded = content ? element.current : null;
    const lift = (): void => shielded?.removeAttribute("data-fresh");
    shielded?.setAttribute("data-fresh", "");
    const timer = setTimeout(lift, MOMENT_MS);
    return () => {
      clearTimeout(timer);
      lift();
    };
  }, [content]);
  return element;
}

/** Stops the second half of a double tap whose first half took a cover away. */
export function stopTapsFallingThrough(): void {
  /** The last tap, if it was on a cover. */
  let last: { click: MouseEvent; cover: Element } | null = null;
  let isStopped = false;
  const onPress = (event: MouseEvent): void => {
    const { x, y, timeStamp, target } = event;
    isStopped =
      last !== null &&
      !(target instanceof Node && last.cover.contains(target)) &&
      timeStamp - last.click.timeStamp < MOMENT_MS &&
      Math.hypot(x - last.click.x, y - last.click.y) < SAME_PLACE_PX;
    if (isStopped) event.stopPropagation();
  };
  const onClick = (click: MouseEvent): void => {
    // A key clicks with no press before it.
    if (click.detail === 0) return;
    if (isStopped) {
      click.stopPropagation();
      click.preventDefault();
    }
    const cover = !isStopped && click.target instanceof Element && click.target.closest(COVERS);
    last = cover ? { click, cover } : null;
    isStopped = false;
  };
  addEventListener("pointerdown", onPress, true);
  addEventListener("click", onClick, true);
}
