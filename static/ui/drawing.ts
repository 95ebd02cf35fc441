// When the page is drawn from its state.

/** A frame never comes in a page that has just been hidden. */
const LONGEST_HOLD_MS = 150;

let draw = (): void => {};
let isHeld = false;

/** Gives the way to ask for a drawing. Events that come together are drawn once, and still before the next frame. */
export function drawWith(drawPage: () => void): () => void {
  draw = drawPage;
  return () => queueMicrotask(() => isHeld || draw());
}

/** Lets what has just been changed by hand reach the screen first. On a slow phone, drawing the page takes frames. */
export function holdDrawing(): void {
  isHeld = true;
  const release = (): void => {
    observer.disconnect();
    isHeld = false;
    draw();
  };
  // Its first report comes just after the next frame has been painted.
  const observer = new IntersectionObserver(release);
  observer.observe(document.body);
  setTimeout(release, LONGEST_HOLD_MS);
}
