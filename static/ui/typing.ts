// Fingers that are still typing when their field goes must not sow a pit, or press what has the focus next.

/** Longer than a slow typist takes to find a key. */
const PAUSE_MS = 3000;

const isField = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches("input,textarea,select");

/** Typing ends with a pause, a tap, or any key that writes nothing. */
export function stopTypingFallingThrough(): void {
  let typedAt = -Infinity;
  const onKey = (event: KeyboardEvent): void => {
    const { key, target, timeStamp, ctrlKey, metaKey } = event;
    const writes = (key.length === 1 && !ctrlKey && !metaKey) || ["Shift", "Backspace", "Dead"].includes(key);
    const isStray = !isField(target) && timeStamp - typedAt < PAUSE_MS && (writes || key === "Enter");
    typedAt = writes && (isStray || isField(target)) ? timeStamp : -Infinity;
    if (!isStray) return;
    event.preventDefault();
    event.stopPropagation();
  };
  const onPress = (): void => {
    typedAt = -Infinity;
  };
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", onPress, true);
}
