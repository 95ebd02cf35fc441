// What the browser remembers of a tournament. A token is kept once the server accepts it, and until it is refused.

import { find } from "../../../kept/entries.ts";
import { keep, renew } from "../../../kept/keeper.ts";
import type { Place } from "../../../kept/kinds.ts";
import { ROLES, type Role } from "../../../kept/places.ts";
import { dropFromTab } from "../../../kept/tab.ts";
import { isOverFor } from "../../../net/pairings.ts";
import { isKnown, isWall, type KnownTournament } from "../state/tournament.ts";
import type { TournamentStore } from "./link.ts";

function placeOf({ state, player }: KnownTournament, role: Role, token: string): Place {
  const { name, game, watch_id, status, season_id, number } = state;
  return {
    token,
    name,
    game,
    watch_id,
    ...(number > 1 && { season: season_id, number }),
    isOver: role === "player" ? isOverFor(state, player) : status === "finished",
  };
}

export function followKeeping(store: TournamentStore): void {
  const { id } = store.state;
  store.listen((event, page, before) => {
    for (const field of ["seat", "organiser"] as const)
      if (before.given[field] && !page.given[field]) dropFromTab(field);
    if (page.link === "gone" && before.link !== "gone") for (const role of ROLES) keep(role, id, null);
    if (!isKnown(page) || isWall(page)) return;
    const keptToken = (role: Role): string => find(page.kept, role, id)?.token ?? "";
    const accept = (role: Role, token: string): void => renew(role, id, placeOf(page, role, token));

    if (event.type === "place_chosen" && event.isLinked && before.given.seat) accept("player", before.given.seat);
    if (event.type === "update") {
      for (const role of ROLES.filter(keptToken)) keep(role, id, placeOf(page, role, keptToken(role)));
    }
    if (event.type !== "welcome") return;
    const { trial, key } = event;
    if (event.organiser && key) accept("organiser", key);
    else if (key === keptToken("organiser")) keep("organiser", id, null);
    // A token that was kept while this answer was on its way has yet to be judged.
    if (![trial.token, "", ...trial.refused].includes(keptToken("player"))) return;
    if (page.player && trial.token) {
      accept("player", trial.token);
      keep("unconfirmed", id, null);
    } else keep("player", id, null);
  });
}
