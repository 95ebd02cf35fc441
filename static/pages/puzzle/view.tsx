import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Board } from "../../board/board.tsx";
import type { RowPit } from "../../board/position.ts";
import { dayAt, puzzlePath, solvedIn, streakAt } from "../../kept/puzzles.ts";
import { studyOf, writeLink } from "../../moves/link.ts";
import { withLine } from "../../moves/tree.ts";
import { siteUrl } from "../../net/site.ts";
import { usePage } from "../../ui/context.ts";
import { Button, flag, Problem, Tool } from "../../ui/controls.tsx";
import { useShield } from "../../ui/taps.ts";
import { pitLabel } from "../../words/notation.ts";
import { storyOf } from "../../words/story.ts";
import { faultText, t } from "../../words/texts.ts";
import type { Reader } from "../../words/voice.ts";
import {
  type Attempt,
  countsForStreak,
  mayMove,
  movesOf,
  type PuzzleEvent,
  type PuzzlePage,
  standingOf,
} from "./state.ts";

/** For the views that are drawn only once the puzzle has come. */
export const useAttempt = usePage<PuzzlePage & { attempt: Attempt }, PuzzleEvent>;

const ownPit = (pit: number): RowPit => ({ side: "south", pit });

export function nameOfPuzzle({ id, now }: PuzzlePage, { puzzle: { game, number } }: Attempt): string {
  return `${t(`game.${game}`)} · ${id === dayAt(now) ? t("daily.title") : t("puzzle.number", { number })}`;
}

function verdictText(page: PuzzlePage, attempt: Attempt): string {
  const [{ puzzle, progress, reply }, standing] = [attempt, standingOf(attempt)];
  if (page.fault) return faultText(page.fault);
  if (standing === "busy") return "";
  if (attempt.isHinted) return t("puzzle.hinted", { pit: pitLabel(puzzle.game, ownPit(progress.hint ?? 0)) });
  if (standing === "solved") {
    const { count } = streakAt(page.kept, page.now);
    return `${t("puzzle.solved")} ${countsForStreak(page) ? t("daily.streak", { count }) : ""}`;
  }
  if (reply?.isWrong) {
    const [ifNone, ifSome] = puzzle.aim === "bank" ? ["nothing", "bank"] : ["draw", "loss"];
    const lack = reply.reach === 0 ? ifNone : ifSome;
    return t(`puzzle.wrong.${lack}`, { count: Math.abs(reply.reach) });
  }
  const move = t(standing === "right" ? "puzzle.right" : "puzzle.your_move");
  if (puzzle.aim !== "bank" || progress.moves.length === 0) return move;
  const seeds = puzzle.seeds + puzzle.position.stores.south - progress.board.stores.south;
  return `${move} ${t("puzzle.left", { seeds, turns: progress.turnsLeft ?? 0 })}`;
}

/** The right moves are the game, and a wrong one with its refutation is only a line in it. */
function analysisUrl({ puzzle, games, progress, reply }: Attempt): string {
  const { round } = puzzle.position;
  const [right, wrong] = [progress.moves, reply?.isWrong ? movesOf(reply.plies) : []].map((moves) =>
    moves.map((move) => ({ ...move, round })),
  );
  const study = studyOf(games.find(({ name }) => name === puzzle.game) ?? games[0], { ...puzzle, moves: right });
  const [tree] = withLine(study.tree, right.length, wrong);
  return siteUrl(`study${writeLink({ ...study, tree }, { at: right.length + Math.min(1, wrong.length) })}`);
}

function Choices(): JSX.Element {
  const [page, dispatch] = useAttempt();
  const [{ game, number, of }, standing] = [page.attempt.puzzle, standingOf(page.attempt)];
  const [isSolved, isWrong] = [standing === "solved", standing === "wrong"];
  const [choices, next] = [useShield<HTMLDivElement>(`${isSolved} ${isWrong}`), useRef<HTMLAnchorElement>(null)];
  useLayoutEffect(() => {
    // The board has no more use for the keyboard.
    if (isSolved && document.activeElement?.closest(".board")) next.current?.focus();
  }, [isSolved]);
  const nextUrl = siteUrl(puzzlePath(page.kept, game, countsForStreak(page) ? 0 : number, of));
  return (
    <div class="choices" ref={choices}>
      {isWrong && (
        <Button key="retry" look="primary" action="retry" onPress={() => dispatch({ type: "retry" })}>
          {t("puzzle.retry")}
        </Button>
      )}
      {!isSolved && (
        <Button key="hint" action="hint" onPress={() => dispatch({ type: "hint" })}>
          {t("hint.ask")}
        </Button>
      )}
      {!isWrong && (
        <a key="next" class={isSolved ? "button primary" : "button"} data-action="next" href={nextUrl} ref={next}>
          {t(isSolved ? "puzzle.next" : "puzzle.skip")}
        </a>
      )}
      <a class="button" data-action="analyse" href={analysisUrl(page.attempt)}>
        {t("puzzle.analyse")}
      </a>
    </div>
  );
}

function Screen(): JSX.Element {
  const [page, dispatch] = useAttempt();
  const { attempt } = page;
  const { puzzle, progress, reply, sent, isHinted } = attempt;
  const reader: Reader = { game: puzzle.game, seats: ["south"] };
  const ply = reply?.plies[reply.index];
  const open = (kind: "share" | "choice") => (): void => dispatch({ type: "open", sheet: { kind } });
  return (
    <div class="screen" data-game={puzzle.game} data-standing={standingOf(attempt)} data-failed={flag(page.fault)}>
      <header>
        <h1>
          {nameOfPuzzle(page, attempt)} <small class="quiet">{t(`puzzle.tier.${puzzle.tier}`)}</small>{" "}
          {solvedIn(page.kept, puzzle.game).includes(puzzle.number) && standingOf(attempt) !== "busy" && (
            <small class="tick" role="img" aria-label={t("puzzle.solved")}>
              ✓
            </small>
          )}
        </h1>
        <Tool action="share" icon="share" label={t("share.send")} onPress={open("share")} />
        <Tool action="choose" icon="list" label={t("home.puzzles")} onPress={open("choice")} />
      </header>
      <p class="aim">
        <strong>
          {puzzle.aim === "bank"
            ? t("puzzle.aim.bank", { count: puzzle.seeds, turns: puzzle.turns })
            : t("puzzle.aim.win")}
        </strong>{" "}
        <a href={siteUrl(`rules/${puzzle.game}`)}>{t("home.rules")}</a>
      </p>
      <Board
        use="live"
        board={ply?.board ?? progress.board}
        reader={reader}
        marks={{
          playable: mayMove(attempt) ? progress.legal.map(ownPit) : [],
          last: ply?.move,
          sending: sent === null ? null : ownPit(sent),
          best: isHinted && progress.hint !== null ? ownPit(progress.hint) : null,
        }}
        sowing={reply?.sows ? ply : null}
        glides
        onPit={({ pit }) => dispatch({ type: "play", pit })}
        onSown={() => dispatch({ type: "sown" })}
      />
      <div class="below">
        <div class="words" role="status" aria-atomic="false" tabindex={0}>
          <p class="verdict">{verdictText(page, attempt)}</p>
          <p class="told">
            {reply?.isWrong && `${t("puzzle.line", { move: reply.index + 1, of: reply.plies.length })} `}
            {ply && storyOf(ply, reader)}
          </p>
        </div>
        <Choices />
      </div>
    </div>
  );
}

export function PuzzleView(): JSX.Element {
  const [{ attempt, fault, now }] = usePage<PuzzlePage, PuzzleEvent>();
  if (attempt) return <Screen />;
  if (fault?.code !== "not_found") return <Problem text={fault && faultText(fault)} />;
  return (
    <section class="gone">
      <h1>{t("puzzle.missing")}</h1>
      <a class="button primary" href={siteUrl(`puzzles/${dayAt(now)}`)}>
        {t("daily.title")}
      </a>
    </section>
  );
}
