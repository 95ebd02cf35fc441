import { find } from "../kept/entries.ts";
import { allKept, keep } from "../kept/keeper.ts";
import { ROLES, seasonOf } from "../kept/places.ts";
import { request } from "./api.ts";
import type { LatestTournament } from "./protocol.d.ts";

/** Finds the latest tournament of a season, and keeps for it the places that the reader has in this one. */
export async function findLatest(id: string): Promise<LatestTournament> {
  const latest = await request<LatestTournament>(`tournaments/${id}/latest`);
  for (const role of ROLES) {
    const place = find(allKept(), role, id);
    // One that was kept and has been removed was refused there.
    if (!place || !latest.id || allKept().has(`${role}.${latest.id}`)) continue;
    keep(role, latest.id, { ...place, watch_id: latest.watch_id, season: seasonOf(place), isOver: false });
  }
  return latest;
}
