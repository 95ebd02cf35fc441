import { type Ply, pliesFrom } from "../../board/position.ts";
import { adopt } from "../../kept/keeper.ts";
import { withSolved } from "../../kept/puzzles.ts";
import { parsed } from "../../kept/storage.ts";
import { keepInTab, readFromTab } from "../../kept/tab.ts";
import { faultOf } from "../../net/api.ts";
import { ask } from "../../net/ask.ts";
import type { GameList, HistoryPage, ListedPuzzle, PuzzleAnswer } from "../../net/protocol.d.ts";
import { pause, persist } from "../../net/retry.ts";
import type { Store } from "../../ui/store.ts";
import { type Attempt, countsForStreak, type Progress, type PuzzleEvent, type PuzzlePage } from "./state.ts";

/** Time to take in one move of a refutation before the next plays. */
const REST_MS = 1100;

async function judge({ puzzle, progress }: Attempt, pit: number): Promise<{ answer: PuzzleAnswer; plies: Ply[] }> {
  const { id, game, options, position } = puzzle;
  const answer = await ask<PuzzleAnswer>(`puzzles/${id}/moves`, { moves: [...progress.moves, pit] });
  // The answer only names the moves that would follow a wrong one. To be shown, they must be played.
  const moves = [...progress.moves, ...answer.plies.map(({ move }) => move), ...answer.sequel];
  const line = { game, options, position, moves, from: progress.moves.length };
  const { plies } = answer.sequel.length > 0 ? await ask<HistoryPage>("play", line) : answer;
  return { answer, plies: pliesFrom(progress.board, plies) };
}

export function followPuzzle(store: Store<PuzzlePage, PuzzleEvent>): void {
  const { dispatch } = store;
  const onFailure = (error: unknown): void => dispatch({ type: "failed", fault: faultOf(error) });

  keepInTab("opened_on", store.state.openedOn);
  store.watch(
    ({ id }) => `puzzles/${id}`,
    async (path) => {
      const load = (): Promise<[ListedPuzzle, GameList]> =>
        Promise.all([ask<ListedPuzzle>(path), ask<GameList>("games")]);
      const [puzzle, { games }] = await persist(load, { onFailure });
      const kept = parsed(readFromTab(`progress_${puzzle.id}`)) as Progress | undefined;
      dispatch({ type: "loaded", puzzle, games, progress: kept ?? null });
    },
  );
  store.watch(
    ({ attempt }) => attempt && attempt.sent !== null && { attempt, pit: attempt.sent },
    ({ attempt, pit }, signal) =>
      persist(() => judge(attempt, pit), { signal, onFailure }).then(
        (judged) => dispatch({ type: "answered", ...judged }),
        () => signal.aborted || dispatch({ type: "given_up" }),
      ),
  );
  store.watch(
    ({ attempt, isVisible }) =>
      isVisible && attempt?.reply?.isWrong && !attempt.reply.sows && { index: attempt.reply.index },
    (_, signal) => pause(REST_MS).then(() => signal.aborted || dispatch({ type: "rested" })),
  );

  store.listen((event, page) => {
    if (event.type !== "answered" || !page.attempt) return;
    const [{ puzzle, progress }, time] = [page.attempt, Date.now()];
    keepInTab(`progress_${puzzle.id}`, JSON.stringify(progress));
    if (progress.standing !== "solved") return;
    // The keeper joins these to what it has, as it would another device's.
    adopt([{ kind: "solved", id: puzzle.game, time, value: withSolved("0", puzzle.number) }]);
    if (countsForStreak(page)) adopt([{ kind: "streak", id: "daily", time, value: { day: page.id, count: 1 } }]);
  });
}
