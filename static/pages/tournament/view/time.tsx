import { useEffect, useState } from "preact/hooks";
import { digits } from "../../../words/clocks.ts";

interface Props {
  /** In milliseconds, at the moment of drawing. */
  left: () => number;
  isRunning: boolean;
  isLong: boolean;
}

/** It runs on without a connection, as the server's time does, and is drawn once a second. */
export function Time({ left, isRunning, isLong }: Props): string {
  const [, redraw] = useState(0);
  const ms = Math.max(0, left());
  useEffect(() => {
    const timer = isRunning && ms > 0 ? setTimeout(() => redraw(performance.now()), ms % 1000 || 1000) : 0;
    return () => clearTimeout(timer);
  });
  return digits(ms, isLong);
}
