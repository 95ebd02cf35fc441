import { find } from "../kept/entries.ts";
import { allKept, keep } from "../kept/keeper.ts";
import { placeInSeason, ROLES, seasonOf } from "../kept/places.ts";
import { request } from "./api.ts";
import type { LatestTournament } from "./protocol.d.ts";

/** Finds the latest tournament of a season, and keeps for it the places that the reader has in that season. */
export async function findLatest(id: string): Promise<LatestTournament> {
  const latest = await request<LatestTournament>(`tournaments/${id}/latest`);
  for (const role of ROLES) {
    const here = find(allKept(), role, id);
    const place = here && (placeInSeason(allKept(), role, seasonOf(here))?.value ?? here);
    // One that was kept and has been removed was refused there.
    if (!place || !latest.id || allKept().has(`${role}.${latest.id}`)) continue;
    const { watch_id, number } = latest;
    keep(role, latest.id, { ...place, watch_id, number, season: seasonOf(place), isOver: false });
  }
  return latest;
}
