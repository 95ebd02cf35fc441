import { usePage } from "../../../ui/context.ts";
import type { KnownTournament, TournamentEvent } from "../state/tournament.ts";

/** For the views that are drawn only once the server has told of the tournament. */
export const useTournament = usePage<KnownTournament, TournamentEvent>;
