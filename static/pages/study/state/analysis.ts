// Going through a game, and trying other moves in it.

import { opposite, SIDES } from "../../../board/position.ts";
import type { Kept } from "../../../kept/entries.ts";
import type { Study } from "../../../moves/link.ts";
import { headOf, type Play, withLine, withoutLine } from "../../../moves/tree.ts";
import type { Move, Side } from "../../../net/protocol.d.ts";
import { nearSide, type Reader } from "../../../words/voice.ts";
import type { Analysis, Scene, StudyEvent, Verdict } from "./page.ts";
import { keptReview, moveToBetter, passesDone, withVerdicts, worstMove } from "./review.ts";

/** The best line is played out for this many moves at a time, since a match may have thousands. */
const BEST_LINE_MOVES = 60;
/** A long relay has hundreds of steps, so the scenes of a whole match would fill a phone's memory. */
const MOST_SCENES = 400;

export const readerOf = ({ game, names, players }: Analysis): Reader => ({
  game: game.name,
  names,
  seats: [],
  ...players,
});

export const nearOf = (analysis: Analysis): Side => analysis.near ?? nearSide(readerOf(analysis));

/** The cursor's scene, once it has come and its move has been played out. */
export const atRest = ({ shown, cursor, sows }: Analysis): Scene | null =>
  shown?.id === cursor && !sows ? shown : null;

export const actionsOf = (analysis: Analysis): Move[] => atRest(analysis)?.actions ?? [];

/** The engine keeps quiet while the reader looks for a better move. */
export const showsEngine = (analysis: Analysis): boolean =>
  analysis.isEngineOn && !moveToBetter(analysis) && analysis.shown?.board.turn !== null;

export function startAnalysis(
  study: Study,
  link: URLSearchParams,
  kept: Kept,
  players?: Analysis["players"],
): Analysis {
  const { tree } = study;
  const [at, trying] = ["at", "try"].map((name) => {
    const id = Number.parseInt(link.get(name) ?? "", 10);
    return id in tree.nodes ? id : null;
  });
  const analysis: Analysis = {
    ...study,
    kind: "analysis",
    players,
    cursor: at ?? tree.length,
    sows: false,
    shown: null,
    scenes: new Map(),
    scores: new Map(),
    review: keptReview(kept, tree),
    seeksWorst: at === null && tree.length > 0,
    trying: trying || null,
    isEngineOn: link.has("engine"),
    bestLeft: 0,
    near: SIDES.find((side) => side === link.get("near")) ?? null,
    wasCut: false,
    opening: null,
  };
  return { ...analysis, ...followReview(analysis) };
}

function followReview(analysis: Analysis): Partial<Analysis> {
  return analysis.seeksWorst ? { cursor: worstMove(analysis) ?? analysis.tree.length } : {};
}

function judged(analysis: Analysis, verdicts: Verdict[]): Partial<Analysis> {
  const after = { ...analysis, review: withVerdicts(analysis, verdicts) };
  // Within a pass, old and new verdicts are mixed, and the board would jump about.
  return { review: after.review, ...(passesDone(after) > passesDone(analysis) && followReview(after)) };
}

function go({ tree, trying }: Analysis, cursor: number, sows = false): Partial<Analysis> {
  const fork = trying && tree.nodes[trying].parent;
  const isStillTrying = cursor === fork || tree.nodes[cursor].parent === fork;
  const left = { seeksWorst: false, bestLeft: 0, opening: null };
  return { ...left, cursor, sows: sows && cursor > 0, trying: isStillTrying ? trying : null };
}

function play(analysis: Analysis, parent: number, move: Play): Partial<Analysis> {
  const { nodes } = analysis.tree;
  // Any move that has been made from there is of the same round.
  const { round } = analysis.scenes.get(parent)?.board ?? nodes[nodes[parent].next[0] ?? parent];
  const [tree, id] = withLine(analysis.tree, parent, [{ ...move, round }]);
  return { tree, ...go({ ...analysis, tree }, id, true) };
}

/** Tried moves get new numbers, so all that was known of them is forgotten. */
function cut(analysis: Analysis, first: number): Partial<Analysis> {
  const [tree, moved] = withoutLine(analysis.tree, first);
  const ofGame = <Value>(known: ReadonlyMap<number, Value>): Map<number, Value> =>
    new Map([...known].filter(([id]) => id <= tree.length));
  const { cursor, shown, scenes, scores } = analysis;
  const forgotten = { scenes: ofGame(scenes), scores: ofGame(scores), shown: shown && { ...shown, id: -1 } };
  return { ...forgotten, tree, cursor: moved(cursor), sows: false, trying: null, bestLeft: 0 };
}

/** Only the server knows how a record writes a move. Null says that it has been asked. */
function played({ tree, scenes, cursor }: Analysis, arrived: Scene[]): Partial<Analysis> {
  const nodes = [...tree.nodes];
  for (const { id, ply } of arrived) if (ply) nodes[id] = { ...nodes[id], written: ply.written ?? null };
  const left = [...scenes].filter(([id], at) => id === cursor || at >= scenes.size - MOST_SCENES);
  // A scene that is known stays the same object, or its sowing would start again.
  const fresh = arrived.map((scene) => [scene.id, scenes.get(scene.id) ?? scene] as const);
  return { tree: { ...tree, nodes }, scenes: new Map([...left, ...fresh]) };
}

function changes(analysis: Analysis, event: StudyEvent): Partial<Analysis> {
  const { tree, cursor, scores, isEngineOn, bestLeft } = analysis;
  switch (event.type) {
    case "go":
      return go(analysis, event.id, event.sows);
    case "play":
      return play(analysis, event.parent, event.move);
    case "sown":
      return { sows: false };
    case "try_again":
      return { ...go(analysis, tree.nodes[cursor].parent), trying: cursor };
    case "delete_line":
      return cursor > tree.length ? cut(analysis, headOf(tree, cursor)) : {};
    case "illegal":
      return { ...cut(analysis, event.id), wasCut: true };
    case "switch_engine":
      return { isEngineOn: !isEngineOn, bestLeft: 0, seeksWorst: false };
    case "switch_best_line":
      return { bestLeft: bestLeft > 0 ? 0 : BEST_LINE_MOVES };
    case "turn":
      return { near: opposite(nearOf(analysis)) };
    case "open":
      return { seeksWorst: false, bestLeft: 0 };
    case "played":
      return played(analysis, event.scenes);
    case "scored":
      return { scores: new Map(scores).set(event.id, event.scores) };
    case "judged":
      return judged(analysis, event.verdicts);
    case "prepared":
      return { opening: event.opening };
    default:
      return {};
  }
}

function followBestLine(analysis: Analysis): Partial<Analysis> {
  const { bestLeft, cursor, scores } = analysis;
  if (bestLeft === 0 || !atRest(analysis)) return {};
  if (actionsOf(analysis).length === 0) return { bestLeft: 0 };
  const best = scores.get(cursor)?.[0];
  return best ? { ...play(analysis, cursor, best), bestLeft: bestLeft - 1 } : {};
}

function changed(analysis: Analysis, change: Partial<Analysis>): Analysis {
  const after = { ...analysis, ...change };
  return { ...after, shown: after.scenes.get(after.cursor) ?? after.shown };
}

export function reduceAnalysis(before: Analysis, event: StudyEvent): Analysis {
  const analysis = changed(before, changes(before, event));
  return changed(analysis, followBestLine(analysis));
}
