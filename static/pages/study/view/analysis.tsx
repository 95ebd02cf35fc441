// The board with its controls, and the notes beside it.

import type { JSX } from "preact";
import { Board } from "../../../board/board.tsx";
import { opposite } from "../../../board/position.ts";
import type { Marks } from "../../../board/view.ts";
import { writeLink } from "../../../moves/link.ts";
import { MoveList } from "../../../moves/list.tsx";
import { Steps } from "../../../moves/steps.tsx";
import { branchOf } from "../../../moves/tree.ts";
import type { Side } from "../../../net/protocol.d.ts";
import { Button, flag, Problem, Tool } from "../../../ui/controls.tsx";
import { faultText, t } from "../../../words/texts.ts";
import { nameOf, shortened, winnerText } from "../../../words/voice.ts";
import { actionsOf, atRest, nearOf, readerOf, showsEngine } from "../state/analysis.ts";
import type { Analysis } from "../state/page.ts";
import { markOf, mistakesOf, moveToBetter, verdictOf } from "../state/review.ts";
import { Comment } from "./comment.tsx";
import { useAnalysis } from "./context.ts";
import { Graph } from "./graph.tsx";
import { Ways } from "./ways.tsx";

function marksOf(analysis: Analysis): Marks {
  const { shown, scores, cursor } = analysis;
  const [actions, played] = [actionsOf(analysis), moveToBetter(analysis)];
  const scored = showsEngine(analysis) && atRest(analysis) ? scores.get(cursor) : [];
  return {
    last: played ? null : shown?.ply?.move,
    played,
    playable: actions.flatMap(({ side, pit, kind }) => (kind === "sow" && pit !== null ? { side, pit } : [])),
    scores: scored?.filter(({ kind }) => kind === "sow"),
  };
}

function Players(): JSX.Element {
  const [{ screen: analysis }, dispatch] = useAnalysis();
  const { head_start } = analysis;
  const plate = (side: Side): JSX.Element => (
    <p
      class="plate"
      data-name={side}
      data-ahead={flag(head_start?.side === side)}
      data-to-move={flag(side === analysis.shown?.board.turn)}
    >
      <bdi>{nameOf(side, readerOf(analysis))}</bdi>
      {head_start?.side === side && <span class="head-start">{t("head_start.tag", { count: head_start.seeds })}</span>}
    </p>
  );
  return (
    <div class="players names">
      {plate(nearOf(analysis))}
      <Tool action="turn" icon="turn" label={t("study.turn")} onPress={() => dispatch({ type: "turn" })} />
      {plate(opposite(nearOf(analysis)))}
    </div>
  );
}

/** The game and how it ended, and the way through its mistakes. */
function Heading(): JSX.Element {
  const [{ screen: analysis }, dispatch] = useAnalysis();
  const [{ game, result, tree, cursor }, reader, mistakes] = [analysis, readerOf(analysis), mistakesOf(analysis)];
  const winner = result?.winner && t("study.won", { name: shortened(nameOf(result.winner, reader)) });
  // From a line, the mistake that it was tried in place of has been seen.
  const here = cursor > tree.length || moveToBetter(analysis) ? branchOf(tree, cursor) + 1 : cursor;
  const id = mistakes.find((one) => one > here) ?? mistakes[0];
  return (
    <header>
      <h1>{[t(`game.${game.name}`), winner || (result && winnerText(result, reader))].filter(Boolean).join(" · ")}</h1>
      {id && (
        <Button look="plain" action="next-mistake" isIdle={id === cursor} onPress={() => dispatch({ type: "go", id })}>
          {t("review.next")}
        </Button>
      )}
    </header>
  );
}

function Warnings(): JSX.Element | null {
  const [{ screen: analysis, doubts }, dispatch] = useAnalysis();
  const isOfThisGame = doubts?.link === writeLink(analysis, { lines: null });
  const warnings = isOfThisGame ? doubts.warnings : [];
  if (warnings.length === 0 && !analysis.wasCut) return null;
  return (
    <div class="advice warnings">
      <ul tabindex={0}>
        {analysis.wasCut && <li>{t("study.cut")}</li>}
        {warnings.map(({ reason, text }) => (
          <li key={reason + text}>
            {t(`record.doubt.${reason}`)} <code dir="auto">{text}</code>
          </li>
        ))}
      </ul>
      {warnings.length > 0 && (
        <Tool
          action="warnings-read"
          icon="close"
          label={t("sheet.close")}
          onPress={() => dispatch({ type: "doubted", doubts: null })}
        />
      )}
    </div>
  );
}

export function AnalysisView(): JSX.Element {
  const [{ screen: analysis, fault, isWide }, dispatch] = useAnalysis();
  const [{ game, tree, cursor, shown, sows }, reader] = [analysis, readerOf(analysis)];
  const go = (id: number, sows = true): void => dispatch({ type: "go", id, sows });
  const open = (kind: "link" | "menu") => (): void => dispatch({ type: "open", sheet: { kind } });
  // On a small screen a game's review needs the room.
  const hasMenu = tree.length > 0 && !isWide;
  return (
    <div class="desk" data-game={game.name} data-at={atRest(analysis)?.id}>
      <Board
        use="live"
        board={shown?.board ?? tree.start.position}
        reader={reader}
        near={nearOf(analysis)}
        marks={marksOf(analysis)}
        sowing={sows && shown?.id === cursor ? shown.ply : null}
        glides
        onPit={(pit) => dispatch({ type: "play", parent: cursor, move: { ...pit, kind: "sow" } })}
        onSown={() => dispatch({ type: "sown" })}
      />
      <Players />
      <div class="steps">
        <Steps tree={tree} cursor={cursor} onGo={go} />
        <Button
          look="engine"
          action="engine"
          aria-pressed={analysis.isEngineOn}
          onPress={() => dispatch({ type: "switch_engine" })}
        >
          {t("study.engine")}
        </Button>
        <Tool action="link" icon="online" label={t("share.position")} onPress={open("link")} />
        {hasMenu && <Tool action="menu" icon="menu" label={t("menu.heading")} onPress={open("menu")} />}
      </div>
      <div class="notes" data-bare={flag(tree.length === 0)}>
        <Comment />
        <Problem text={fault && faultText(fault, game.name)} />
        <Warnings />
        <Heading />
        <Graph />
        <MoveList
          tree={tree}
          current={cursor}
          reader={reader}
          markOf={(id) => markOf(verdictOf(analysis, id))}
          onPick={go}
        />
        {!hasMenu && <Ways />}
      </div>
    </div>
  );
}
