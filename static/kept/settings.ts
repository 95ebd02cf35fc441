import { find, type Kept } from "./entries.ts";

/** The values of each setting that has only a few, its default first. */
export const CHOICES = {
  speed: ["normal", "slow", "fast", "instant"],
  sound: ["on", "off"],
  theme: ["auto", "light", "dark"],
} as const;

export type Choice = keyof typeof CHOICES;

export function chosen<Name extends Choice>(kept: Kept, name: Name): (typeof CHOICES)[Name][number] {
  const values: readonly (typeof CHOICES)[Name][number][] = CHOICES[name];
  return values.find((value) => value === find(kept, "setting", name)) ?? values[0];
}

/** The name that the reader plays under, if they want one. */
export const playerName = (kept: Kept): string | undefined => find(kept, "setting", "name") || undefined;
