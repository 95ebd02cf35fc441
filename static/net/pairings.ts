import type { Pairing, TournamentState } from "./protocol.d.ts";

/** The present round's games. A socket's state lists no others. */
export const gamesOf = ({ rounds }: TournamentState): Pairing[] => rounds[0] ?? [];

export const gamesOfPlayer = (state: TournamentState, player: number | null): Pairing[] =>
  gamesOf(state).filter(({ south, north }) => player && [south, north].includes(player));

/** The game that a player should be playing now. */
export const dueGame = (state: TournamentState, player: number | null): Pairing | undefined =>
  gamesOfPlayer(state, player).find(({ watch_id, winner }) => watch_id && !winner);

/** One who left before they were paired is not listed. */
export const isIn = ({ status, players }: TournamentState, number: number | null): boolean =>
  status !== "finished" && players.some(({ player, left }) => player === number && !left);

/** Whether no game will come for a player. One who is only left out can still join. */
export function isOverFor(state: TournamentState, number: number | null): boolean {
  const isLeftOut = state.season.some(({ player, left_out }) => player === number && left_out);
  return !isIn(state, number) && !(isLeftOut && state.status !== "finished");
}
