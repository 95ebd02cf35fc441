import type { Clock, Side } from "../net/protocol.d.ts";

/** `age` is how long ago the clock was heard. */
export function timeLeft({ running, left_ms, starts_in_ms }: Clock, side: Side, age: number): number {
  return Math.max(0, left_ms[side] - (running === side ? Math.max(0, age - starts_in_ms) : 0));
}

/** Rounded up, so that 0:00 means that no time is left. */
export function digits(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
