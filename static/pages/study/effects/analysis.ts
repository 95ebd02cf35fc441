// Asks for whatever the analysis has a use for: boards, scores and the review.

import { pliesFrom } from "../../../board/position.ts";
import { listOf } from "../../../kept/entries.ts";
import { allKept, keep } from "../../../kept/keeper.ts";
import type { KeptReview } from "../../../kept/kinds.ts";
import { asRequested, lineFrom, pathTo, type Tree } from "../../../moves/tree.ts";
import { faultOf } from "../../../net/api.ts";
import type { HistoryPage, NewRoom, Review, Scores } from "../../../net/protocol.d.ts";
import { pause } from "../../../net/retry.ts";
import { showsEngine } from "../state/analysis.ts";
import type { Analysis, Scene, StudyPage, StudyStore } from "../state/page.ts";
import { forkToScore, isReviewed, movesToJudge, PASSES_MS, passesDone } from "../state/review.ts";
import { type Ask, askerFor } from "./ask.ts";

/** A long relay has hundreds of steps, so a page of few moves is already large. */
const PAGE_MOVES = 20;
/** As many as the server judges at once. */
const REVIEW_MOVES = 200;
/** A longer line is sent from the start of its round, where the board alone is the whole position. */
const LONG_LINE = 400;
/** Stepping quickly through a game must not ask the engine about every board on the way. */
const SETTLING_MS = 150;
/** The browser's storage is for seats first. */
const MOST_KEPT_CHARACTERS = 400_000;

/** The position at a node, with all that its board does not show, and then some more moves. */
async function lineTo(ask: Ask, tree: Tree, id: number, more: number[] = []): Promise<NewRoom & { moves: unknown[] }> {
  const [{ start, nodes }, path] = [tree, pathTo(tree, id)];
  const from = path.length > LONG_LINE ? path.findIndex((one) => nodes[one].round === nodes[id].round) : 0;
  const moves = asRequested(tree, [...path, ...more]);
  if (from === 0) return { ...start, moves };
  const { board } = await ask<HistoryPage>("play", { ...start, moves: moves.slice(0, from), from, count: 0 });
  return { ...start, position: board, moves: moves.slice(from) };
}

/**
 * The cursor comes first. Then each tried move is played, to see that it is legal and how it is written, and so are
 * the game's own if its first shows that they are written in a way of their own.
 */
function nodeToPlay({ tree: { nodes, length }, scenes, cursor }: Analysis): number {
  if (!scenes.has(cursor)) return cursor;
  return nodes.findIndex(
    ({ written }, id) => id > 0 && written === undefined && (id > length || nodes[1].written !== null),
  );
}

/** The path to the end of a node's page. It is the same for each node of that page, so stepping on asks only once. */
function pageOf({ tree }: Analysis, id: number): { path: number[]; from: number } {
  const before = pathTo(tree, id);
  const from = Math.floor(Math.max(0, before.length - 1) / PAGE_MOVES) * PAGE_MOVES;
  return { path: [...before, ...lineFrom(tree, id, from + PAGE_MOVES - before.length)], from };
}

async function fetchScenes(ask: Ask, tree: Tree, path: number[], from: number): Promise<Scene[]> {
  const counted = path.some((id) => tree.nodes[id].kind === "count");
  const asked = { ...tree.start, moves: asRequested(tree, path), counted, from, actions: true };
  const { board, actions, plies } = await ask<HistoryPage>("play", asked);
  const start = from === 0 ? [{ id: 0, board, actions: actions ?? [], ply: null }] : [];
  const rest = pliesFrom(board, plies).map((ply, at) => ({
    id: path[from + at],
    board: ply.board,
    actions: ply.actions ?? [],
    ply,
  }));
  return [...start, ...rest];
}

function keepReview(review: KeptReview): void {
  let room = MOST_KEPT_CHARACTERS - JSON.stringify(review).length;
  if (room < 0) return;
  const all = listOf(allKept(), "review");
  const own = all.find(({ value }) => value.game === review.game);
  for (const { id, value } of all.filter((one) => one !== own)) {
    room -= JSON.stringify(value).length;
    if (room < 0) keep("review", id, null);
  }
  keep("review", own?.id ?? Date.now().toString(36), review);
}

export function followAnalysis(store: StudyStore): void {
  const { dispatch } = store;
  /** As `store.watch`, for while there is an analysis. The effect gets it as it was when the want arose. */
  function watch<Wanted extends object>(
    select: (analysis: Analysis, page: StudyPage) => Wanted | false,
    run: (wanted: Wanted, analysis: Analysis, ask: Ask) => Promise<void>,
  ): void {
    store.watch(
      (page) => page.screen.kind === "analysis" && select(page.screen, page),
      (wanted, signal) => run(wanted, store.state.screen as Analysis, askerFor(store, signal)),
    );
  }

  watch(
    (analysis) =>
      nodeToPlay(analysis) >= 0 && { ...pageOf(analysis, nodeToPlay(analysis)), of: analysis.tree.nodes.length },
    async ({ path, from }, { tree }, ask) => {
      try {
        dispatch({ type: "played", scenes: await fetchScenes(ask, tree, path, from) });
      } catch (error) {
        // The server names the first move that breaks the rules.
        const id = path[Number(faultOf(error).message.match(/moves\[(\d+)\]/)?.[1])];
        if (!(id > tree.length)) throw error;
        dispatch({ type: "fault", fault: null });
        dispatch({ type: "illegal", id });
      }
    },
  );
  watch(
    (analysis) => {
      const { cursor, scenes, scores } = analysis;
      const wanted = [forkToScore(analysis), showsEngine(analysis) ? cursor : null];
      const id = wanted.find((one) => one !== null && !scores.has(one));
      return typeof id === "number" && scenes.has(cursor) && { id };
    },
    async ({ id }, { tree }, ask) => {
      await pause(SETTLING_MS);
      const { moves } = await ask<Scores>("analysis", await lineTo(ask, tree, id));
      dispatch({ type: "scored", id, scores: moves });
    },
  );
  watch(
    (analysis) => !isReviewed(analysis) && { done: analysis.review.done },
    async ({ done }, analysis, ask) => {
      const [{ tree }, total] = [analysis, movesToJudge(analysis.tree)];
      const ids = lineFrom(tree, done % total, Math.min(REVIEW_MOVES, total - (done % total)));
      const line = await lineTo(ask, tree, done % total, ids);
      const move_ms = Math.round(PASSES_MS[passesDone(analysis)] / total);
      const { plies } = await ask<Review>("review", { ...line, from: line.moves.length - ids.length, move_ms });
      dispatch({ type: "judged", verdicts: plies.map(({ played, best }) => ({ played, best })) });
    },
  );
  store.listen(({ type }, { screen }) => type === "judged" && screen.kind === "analysis" && keepReview(screen.review));
  watch(
    ({ cursor }, { sheets }) => sheets.some(({ kind }) => kind === "play") && { cursor },
    async ({ cursor }, { tree }, ask) => dispatch({ type: "prepared", opening: await lineTo(ask, tree, cursor) }),
  );
}
