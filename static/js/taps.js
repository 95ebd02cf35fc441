// A finger that is already on its way must not press what has only just come under it.

/** As long as a slow double tap. */
const MOMENT_MS = 500;
const SAME_PLACE_PX = 30;
/** What lies over other controls, or gives way to them. */
const COVERS = "dialog, .backdrop, .prompt, .overlay, .round-summary, .panel, .notes .button";

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();
/** @type {{click: MouseEvent, cover: Element} | null} the last tap, if it was on a cover */
let last = null;

/**
 * Lets no tap reach an element's controls for a moment. Keys still do.
 * @param {Element} element
 */
export function shield(element) {
  clearTimeout(timers.get(element));
  element.setAttribute("data-fresh", "");
  timers.set(
    element,
    setTimeout(() => element.removeAttribute("data-fresh"), MOMENT_MS),
  );
}

/**
 * Whether this is the second half of a double tap whose first half took a cover away.
 * @param {MouseEvent} event
 */
function fallsThrough({ x, y, timeStamp, target }) {
  if (!last || (target instanceof Node && last.cover.contains(target))) return false;
  const { click } = last;
  return timeStamp - click.timeStamp < MOMENT_MS && Math.hypot(x - click.x, y - click.y) < SAME_PLACE_PX;
}

export function stopTapsFallingThrough() {
  let isStopped = false;
  /** @param {MouseEvent} event */
  const onPress = (event) => {
    isStopped = fallsThrough(event);
    if (isStopped) event.stopPropagation();
  };
  /** @param {MouseEvent} click */
  const onClick = (click) => {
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
