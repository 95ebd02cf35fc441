import type { Pairing, TournamentState } from "./protocol.d.ts";

/** The present round's games. A socket's state lists no others. */
export const gamesOf = ({ rounds }: TournamentState): Pairing[] => rounds[0] ?? [];

export const gamesOfPlayer = (state: TournamentState, player: number | null): Pairing[] =>
  gamesOf(state).filter(({ south, north }) => player && [south, north].includes(player));

/** The game that a player should be playing now. */
export const dueGame = (state: TournamentState, player: number | null): Pairing | undefined =>
  gamesOfPlayer(state, player).find(({ watch_id, winner }) => watch_id && !winner);

/** Whether no game will come for a player. One who left before they were paired is not listed. */
export const isOverFor = ({ status, players }: TournamentState, number: number | null): boolean =>
  status === "finished" || !players.some(({ player, left }) => player === number && !left);
