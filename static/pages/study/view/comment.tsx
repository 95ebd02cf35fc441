// What the move on show did and was worth, and the ways to do better.

import type { JSX } from "preact";
import type { Ply } from "../../../board/position.ts";
import { branchOf, isSame, type Play } from "../../../moves/tree.ts";
import { Button, Tool } from "../../../ui/controls.tsx";
import { marginText, moveText } from "../../../words/notation.ts";
import { certaintyText, outlookText } from "../../../words/outlook.ts";
import { storyOf } from "../../../words/story.ts";
import { t } from "../../../words/texts.ts";
import { isOwn, sayOf } from "../../../words/voice.ts";
import { actionsOf, readerOf, showsEngine } from "../state/analysis.ts";
import type { Analysis, Verdict } from "../state/page.ts";
import {
  comparisonOf,
  forkToScore,
  isReviewed,
  lossOf,
  markOf,
  moveToBetter,
  replacedBy,
  verdictOf,
  worstMove,
} from "../state/review.ts";
import { useAnalysis } from "./context.ts";

function worthText(verdict: Verdict, isTried: boolean): string {
  const [{ played, best }, count] = [verdict, lossOf(verdict)];
  const certainty = certaintyText(best.proven && played.proven);
  if (count > 0) return t(isTried ? "review.would_lose" : "review.lost", { count, certainty });
  if (played.grade === "best") return t("review.best");
  return t(best.margin > 0 ? "review.missed_win" : "review.allowed_win");
}

function verdictText(analysis: Analysis): string {
  const [{ game, tree, cursor, shown }, reader] = [analysis, readerOf(analysis)];
  const [verdict, mistake] = [verdictOf(analysis, cursor), moveToBetter(analysis)];
  if (mistake) return t("review.find_better", { move: moveText(game.name, mistake) });
  if (cursor === 0) return t("study.help");
  const isAwaited = forkToScore(analysis) !== null || (cursor <= tree.length && !isReviewed(analysis));
  if (!verdict || !shown) return isAwaited ? t("study.thinking") : "";
  const [{ played }, replaced, comparison] = [verdict, replacedBy(analysis, cursor), comparisonOf(analysis, cursor)];
  const sentences = [
    worthText(verdict, cursor > tree.length),
    // The quick pass often names another.
    isReviewed(analysis) &&
      cursor === worstMove(analysis) &&
      t(isOwn(played.side, reader) ? "review.worst.own" : "review.worst"),
    replaced && comparison && t(`review.try.${comparison}`, { move: moveText(game.name, replaced) }),
    // Where the mark is for the result and not for the seeds, this is what explains it.
    (played.grade === "best" || played.proven) && outlookText(played, shown.board, reader),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Nobody played a tried move, so it is only supposed. */
function toldText(analysis: Analysis, ply: Ply): string {
  const reader = readerOf(analysis);
  const story = storyOf(ply, reader);
  if (!ply.move || analysis.cursor <= analysis.tree.length) return story;
  const supposed = sayOf("study.could_play", ply.move.side, reader, { move: moveText(reader.game, ply.move) });
  return supposed + story.slice(storyOf(ply, reader, 0).length);
}

function Offers(): JSX.Element {
  const [{ screen: analysis }, dispatch] = useAnalysis();
  const { game, tree, cursor, trying, bestLeft } = analysis;
  const mistake = moveToBetter(analysis);
  const judged = mistake && trying ? trying : cursor;
  const verdict = verdictOf(analysis, judged);
  // The engine's scores and their key need the room.
  const best = verdict?.played.grade === "best" || showsEngine(analysis) ? undefined : verdict?.best;
  const scores = showsEngine(analysis) ? analysis.scores.get(cursor) : [];
  const play = (parent: number, move: Play) => (): void => dispatch({ type: "play", parent, move });
  const unsown = (move: Play): JSX.Element => {
    const score = scores?.find((one) => isSame(one, move));
    return (
      <Button key={`${move.kind} ${move.pit}`} action={move.kind} onPress={play(cursor, move)}>
        {moveText(game.name, move)}
        {score && ` ${marginText(score)}${score.proven ? " ✓" : ""}`}
      </Button>
    );
  };
  const backToGame = (): void => dispatch({ type: "go", id: Math.min(tree.length, branchOf(tree, cursor) + 1) });
  return (
    <div class="ways">
      {actionsOf(analysis)
        .filter(({ kind }) => kind !== "sow")
        .map(unsown)}
      {best && !mistake && (
        <Button look="primary" action="try-again" onPress={() => dispatch({ type: "try_again" })}>
          {t("review.try_again")}
        </Button>
      )}
      {best && (
        <Button action="better" onPress={play(tree.nodes[judged].parent, best)}>
          {t("review.show_better")}
        </Button>
      )}
      {showsEngine(analysis) && (
        <Button action="best-line" onPress={() => dispatch({ type: "switch_best_line" })}>
          {t(bestLeft > 0 ? "study.stop" : "study.best_line")}
        </Button>
      )}
      {cursor > tree.length && tree.length > 0 && (
        <Button action="main-line" onPress={backToGame}>
          {t("study.main_line")}
        </Button>
      )}
      {cursor > tree.length && (
        <Tool
          action="delete-line"
          icon="bin"
          label={t("study.delete_line")}
          onPress={() => dispatch({ type: "delete_line" })}
        />
      )}
    </div>
  );
}

export function Comment(): JSX.Element {
  const [{ screen: analysis }] = useAnalysis();
  const { game, tree, cursor, shown, scores } = analysis;
  const node = cursor > 0 && !moveToBetter(analysis) && tree.nodes[cursor];
  const mark = node ? markOf(verdictOf(analysis, cursor)) : "";
  return (
    <div class="comment">
      <div class="said" role="status" tabindex={0}>
        <p class="verdict" data-mark={mark || undefined}>
          {node && <strong>{`${node.number}. ${moveText(game.name, node)}${mark} `}</strong>}
          {verdictText(analysis)}
        </p>
        {node && shown?.id === cursor && shown.ply && <p class="told">{toldText(analysis, shown.ply)}</p>}
        {showsEngine(analysis) && (
          <p class="told" aria-live="off">
            {t(scores.has(cursor) ? "study.scores" : "study.thinking")}
          </p>
        )}
      </div>
      <Offers />
    </div>
  );
}
