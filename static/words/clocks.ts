import type { Clock, Side } from "../net/protocol.d.ts";
import { amount } from "./texts.ts";

/** `age` is how long ago the clock was heard. */
export function timeLeft({ running, left_ms, starts_in_ms }: Clock, side: Side, age: number): number {
  return Math.max(0, left_ms[side] - (running === side ? Math.max(0, age - starts_in_ms) : 0));
}

/** Rounded up, so that 0:00 means that no time is left. A long time is in days and hours until its last hour. */
export function digits(ms: number, isLong = false): string {
  const [minutes, hours, days] = [60_000, 3_600_000, 86_400_000].map((unit) => Math.floor(ms / unit));
  if (isLong && days) return hours % 24 ? `${amount(days, "day")} ${amount(hours % 24, "hour")}` : amount(days, "day");
  if (isLong && hours) return `${amount(hours, "hour")} ${amount(minutes % 60, "minute")}`;
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
