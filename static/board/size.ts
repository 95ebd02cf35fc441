// Stands in for container queries, which need iOS 16. An observer runs after layout and before paint, so a wrong
// size is never seen. No measured box may take its size from its own measurements, or the observer would loop.

import { type Attributes, setAttributes } from "./dom.ts";

/** Keeps a box's size in `--{name}-width` and `--{name}-height`, until the signal is aborted. */
export function measure(
  name: string,
  box: HTMLElement,
  signal: AbortSignal,
  onSize?: (width: number, height: number) => void,
): void {
  const observer = new ResizeObserver(([{ contentRect }]) => {
    const { width, height } = contentRect;
    // A hidden box keeps its size, so that seeds can fly as soon as it is back.
    if (width === 0) return;
    box.style.setProperty(`--${name}-width`, `${width}px`);
    box.style.setProperty(`--${name}-height`, `${height}px`);
    onSize?.(width, height);
  });
  observer.observe(box);
  signal.addEventListener("abort", () => observer.disconnect());
}

function shapeOf(width: number, height: number): Attributes {
  const isNarrow = width < 380 && height > 240 && innerHeight > innerWidth;
  const isUpright = isNarrow || width < 1.25 * height;
  return { "data-upright": isUpright, "data-squat": isNarrow && height < 345, "data-small": !isUpright && width < 480 };
}

/** The stage is the box that a board fills. It stands the board on end wherever that makes the pits larger. */
export function measureStage(stage: HTMLElement, signal: AbortSignal): void {
  measure("stage", stage, signal, (width, height) => setAttributes(stage, shapeOf(width, height)));
}
