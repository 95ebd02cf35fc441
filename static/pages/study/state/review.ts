// What the review and the engine make of each move.

import { type Kept, listOf } from "../../../kept/entries.ts";
import type { KeptReview } from "../../../kept/kinds.ts";
import { asRequested, isSame, lineFrom, type Node, type Tree } from "../../../moves/tree.ts";
import type { Grade, ScoredMove } from "../../../net/protocol.d.ts";
import type { Analysis, Verdict } from "./page.ts";

/** The thought that all the moves share: first a glance, so that there is soon something to see, and then in full. */
export const PASSES_MS = [700, 15_000];

const GRADES: Grade[] = ["best", "good", "mistake", "blunder"];
const MARKS: Record<Grade, string> = { best: "", good: "", mistake: "?", blunder: "??" };

export const lossOf = ({ played, best }: Verdict): number => best.margin - played.margin;

export const markOf = (verdict?: Verdict): string => (verdict ? MARKS[verdict.played.grade] : "");

/** The count that ended a game is nobody's move. */
export const movesToJudge = ({ nodes, length }: Tree): number => length - Number(nodes[length].kind === "count");

export function passesDone({ tree, review }: Analysis): number {
  return movesToJudge(tree) === 0 ? PASSES_MS.length : Math.floor(review.done / movesToJudge(tree));
}

export const isReviewed = (analysis: Analysis): boolean => passesDone(analysis) >= PASSES_MS.length;

/** As far as this browser has come with a game. */
export function keptReview(kept: Kept, tree: Tree): KeptReview {
  const game = JSON.stringify([tree.start, asRequested(tree, lineFrom(tree, 0, tree.length))]);
  return listOf(kept, "review").find(({ value }) => value.game === game)?.value ?? { game, done: 0, verdicts: [] };
}

export function withVerdicts({ tree, review }: Analysis, page: Verdict[]): KeptReview {
  const verdicts = [...review.verdicts];
  verdicts.splice(review.done % movesToJudge(tree), page.length, ...page);
  return { ...review, done: review.done + page.length, verdicts };
}

/** The game's moves that have a mark, in order: the reader's own if they made any, or else everybody's. */
export function mistakesOf({ review: { verdicts }, players }: Analysis): number[] {
  const all = verdicts.flatMap((verdict, index) => (markOf(verdict) ? index + 1 : []));
  const own = all.filter((id) => players?.seats.includes(verdicts[id - 1].played.side));
  return own.length > 0 ? own : all;
}

const rankOf = ({ grade }: ScoredMove): number => GRADES.indexOf(grade);

/** By its mark, and then by what it lost. */
export function worstMove(analysis: Analysis): number | undefined {
  const at = (id: number): Verdict => analysis.review.verdicts[id - 1];
  const worseFirst = (one: Verdict, other: Verdict): number =>
    rankOf(other.played) - rankOf(one.played) || lossOf(other) - lossOf(one);
  return mistakesOf(analysis).sort((one, other) => worseFirst(at(one), at(other)))[0];
}

/** The mistake, while the board stands before it for the reader to find a better move. */
export function moveToBetter({ tree, trying, cursor }: Analysis): Node | null {
  return trying && tree.nodes[trying].parent === cursor ? tree.nodes[trying] : null;
}

/** The game's own move that a tried one stands in place of. */
export function replacedBy({ tree }: Analysis, id: number): Node | null {
  const { parent } = tree.nodes[id];
  return id > tree.length && parent < movesToJudge(tree) ? tree.nodes[parent + 1] : null;
}

/** A tried move and its rivals, the best first. The review has the last word on the move that it recommends. */
function rivalsOf({ tree, review, scores }: Analysis, id: number): ScoredMove[] {
  const node = tree.nodes[id];
  const inGame = review.verdicts[node.parent];
  return inGame && isSame(inGame.best, node) ? [inGame.best, inGame.played] : (scores.get(node.parent) ?? []);
}

export function verdictOf(analysis: Analysis, id: number): Verdict | undefined {
  if (id <= analysis.tree.length) return analysis.review.verdicts[id - 1];
  const rivals = rivalsOf(analysis, id);
  const played = rivals.find((move) => isSame(move, analysis.tree.nodes[id]));
  if (!played) return undefined;
  const above = played.grade === "best" ? [] : rivals.slice(0, rivals.indexOf(played));
  return { played, best: above.find(({ margin }) => margin > played.margin) ?? above[0] ?? played };
}

/** How a tried move compares with the one that was played in the game, once that is known. */
export function comparisonOf(analysis: Analysis, id: number): "better" | "same" | "worse" | null {
  const [tried, played] = [analysis.tree.nodes[id], replacedBy(analysis, id)].map(
    (node) => node && rivalsOf(analysis, id).find((move) => isSame(move, node)),
  );
  if (!tried || !played) return null;
  // Of two moves that are both the best, neither is better, whatever their seeds.
  const gain = rankOf(played) - rankOf(tried) || (tried.grade === "best" ? 0 : tried.margin - played.margin);
  return gain > 0 ? "better" : gain < 0 ? "worse" : "same";
}

/** The node that the engine must score before the move at the cursor can be judged. */
export function forkToScore(analysis: Analysis): number | null {
  const { tree, cursor, trying } = analysis;
  if (trying) return tree.nodes[trying].parent;
  return replacedBy(analysis, cursor) && tree.nodes[cursor].parent;
}
