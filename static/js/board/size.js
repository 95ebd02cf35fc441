// Stands in for container queries, which need iOS 16. An observer runs after layout and before paint, so a wrong
// size is never seen. No measured box may take its size from its own measurements, or the observer would loop.

/** @import { Attributes } from "../dom.js" */

import { el, setAttributes } from "../dom.js";

/**
 * Keeps a box's size in `--{name}-width` and `--{name}-height`.
 * @param {string} name
 * @param {HTMLElement} box
 * @param {(width: number, height: number) => Attributes} [shapeOf] for the style sheet to select by
 */
export function measured(name, box, shapeOf = () => ({})) {
  new ResizeObserver(([{ contentRect }]) => {
    const { width, height } = contentRect;
    // A hidden box keeps its size, so that seeds can fly as soon as it is back.
    if (width === 0) return;
    box.style.setProperty(`--${name}-width`, `${width}px`);
    box.style.setProperty(`--${name}-height`, `${height}px`);
    setAttributes(box, shapeOf(width, height));
  }).observe(box);
  return box;
}

/**
 * The box that a board fills. It stands the board on end wherever that makes the pits larger.
 * @param {...Node} children
 */
export function makeStage(...children) {
  return measured("stage", el("div", { class: "board-stage" }, ...children), (width, height) => {
    const narrow = width < 380 && height > 240;
    const upright = narrow || width < 1.25 * height;
    return { "data-upright": upright, "data-squat": narrow && height < 345, "data-small": !upright && width < 480 };
  });
}
