// A place in a tournament holds for its whole season, because the tokens carry over.

import { type Kept, listOf } from "./entries.ts";
import type { Place } from "./kinds.ts";

export const ROLES = ["player", "organiser"] as const;
export type Role = (typeof ROLES)[number];

/** The first tournament's watch id names a season. */
export const seasonOf = ({ season, watch_id }: Place): string | undefined => season ?? watch_id;

/** That of its latest tournament, since a new link outdates the token of an earlier one. */
export function placeInSeason(kept: Kept, role: Role, season?: string): { id: string; value: Place } | undefined {
  return listOf(kept, role)
    .filter(({ value }) => season && seasonOf(value) === season)
    .sort((one, other) => (other.value.number ?? 1) - (one.value.number ?? 1))[0];
}

/** Whether a place is kept in a later tournament of the same season. */
export const isOutdated = (kept: Kept, role: Role, place: Place): boolean =>
  (placeInSeason(kept, role, seasonOf(place))?.value.number ?? 1) > (place.number ?? 1);

/** One for each season, whether the reader plays in it or organises it. */
export function placesBySeason(kept: Kept): { id: string; value: Place }[] {
  const places = ROLES.flatMap((role) => listOf(kept, role));
  const keys = places.map(({ id, value }) => seasonOf(value) ?? id);
  return places.filter((_, at) => keys.indexOf(keys[at]) === at);
}
