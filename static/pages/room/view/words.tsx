// What is said under the board.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { markAt } from "../../../board/marks.ts";
import { opposite } from "../../../board/position.ts";
import { Button, Tool } from "../../../ui/controls.tsx";
import { useShield } from "../../../ui/taps.ts";
import { lineText } from "../../../words/chat.ts";
import { pitLabel } from "../../../words/notation.ts";
import { outlookText } from "../../../words/outlook.ts";
import { changeText, closedText, needsExplaining, storyOf } from "../../../words/story.ts";
import { errorText, hasText, t, timeAgo } from "../../../words/texts.ts";
import { nameOf, nearSide } from "../../../words/voice.ts";
import { readerOf } from "../state/heard.ts";
import { hasNotice, promptOf, showsTip } from "../state/looks.ts";
import { missedOf } from "../state/missed.ts";
import type { KnownRoom } from "../state/room.ts";
import { isReadersTurn, roundBreak, sowingOf } from "../state/table.ts";
import { useRoom } from "./context.ts";
import { Notice, PromptCard } from "./prompt.tsx";

/** What the reader may do now, if that needs saying. */
function adviceText(room: KnownRoom): string {
  const { hint, claim, state } = room;
  const { game, board, legal } = state;
  if (!isReadersTurn(room) || !board.turn) return "";
  if (claim) return claim.wrong ? t("claim.wrong", { pit: pitLabel(game, claim.wrong) }) : t("claim.pick");
  if (hint?.problem) return errorText(hint.problem);
  if (hint && !hint.move) return t("hint.thinking");
  if (hint?.move) {
    const params = { pit: pitLabel(game, hint.move), outlook: outlookText(hint.move, board, readerOf(room)) };
    return t(hint.move.kind === "sow" ? "hint.pit" : `hint.${hint.move.kind}`, params);
  }
  if (state.swappable) return t("swap.about");
  // Why a pit that has seeds cannot be sown, for a reader who did not see the move that led here.
  const isBarred = board.pits[board.turn].some((seeds, pit) => seeds > 0 && !legal.includes(pit));
  return isBarred && hasText(`game.${game}.barred`) ? t(`game.${game}.barred`) : "";
}

/** The last move, and the one before it if that needed explaining and there is room for both. */
function Captions(): JSX.Element {
  const [room, dispatch] = useRoom();
  const [{ shown, plies, stepCount }, reader, sowing] = [room, readerOf(room), sowingOf(room)];
  const newest = sowing ?? room.early?.ply;
  const known = newest && newest !== plies[plies.length - 1] ? [...plies, newest] : plies;
  const [last, earlier] = [known[known.length - 1], known[known.length - 2]];
  const story = last ? storyOf(last, reader, sowing ? stepCount : undefined) : changeText(shown);
  const { from = 0, moveCount = 0 } = missedOf(room) ?? {};

  const [box, scroller] = [useRef<HTMLDivElement>(null), useRef<HTMLParagraphElement>(null)];
  /** What a move led to is at its end. */
  const showEnd = (): void => scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  useLayoutEffect(() => {
    // No style sheet can round a height down to whole lines in the oldest browsers.
    const observer = new ResizeObserver(([{ target, contentRect }]) => {
      const line = Number.parseFloat(getComputedStyle(target).lineHeight);
      (target as HTMLElement).style.setProperty(
        "--whole-lines",
        `${Math.floor((contentRect.height + 1) / line) * line}px`,
      );
      showEnd();
    });
    observer.observe(box.current as Element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(showEnd, [story]);

  return (
    <div class="captions" ref={box}>
      <div class="stories">
        {/* It can scroll, so the keyboard must be able to reach it. */}
        <p class="latest" role="group" tabIndex={0} aria-label={t("story.label")} ref={scroller}>
          {moveCount > 0 && (
            <span class="story-when">{t("time.since", { when: timeAgo(shown.moved_at, room.now) })}</span>
          )}{" "}
          <span class="story">{story}</span>
        </p>
        {earlier && needsExplaining(earlier) && <p class="story-earlier">{storyOf(earlier, reader)}</p>}
      </div>
      {moveCount > 1 && (
        <Button
          look="missed"
          action="missed"
          onPress={() => dispatch({ type: "look_at", cursor: from, sows: false, isCatchingUp: true })}
        >
          {t("missed.show", { count: moveCount })}
        </Button>
      )}
    </div>
  );
}

/** The score between two rounds, and which pits close. It lies under the board, so play can go on past it. */
function RoundSummary(): JSX.Element | null {
  const [room, dispatch] = useRoom();
  const [between, reader, near] = [roundBreak(room), readerOf(room), nearSide(room)];
  const name = `round ${room.shown.game_number} ${between?.ended.round}`;
  const card = useShield<HTMLDivElement>(between && name);
  if (!between || room.putAway.includes(name)) return null;
  const { ended, next } = between;
  return (
    <div class="round-summary" ref={card}>
      <strong>{t("summary.heading", { round: ended.round ?? 1 })}</strong>
      <Tool
        action="continue"
        icon="close"
        label={t("summary.continue")}
        onPress={() => dispatch({ type: "put_away", name })}
      />
      <div class="sides">
        {[near, opposite(near)].map((side) => (
          <div key={side} data-place={side === near ? "near" : "far"}>
            <bdi>{nameOf(side, reader)}</bdi>
            <b>{ended.stores[side]}</b>
            <span class="round-pits" role="img" aria-label={closedText(reader.game, next, side) || t("summary.open")}>
              {next.pits[side].map((_, pit) => (
                <i key={pitLabel(reader.game, { side, pit })} data-marked={markAt(next, { side, pit })} />
              ))}
            </span>
          </div>
        ))}
      </div>
    </div>
  );
}

function Tip(): JSX.Element {
  const [room, dispatch] = useRoom();
  const { tip, shown } = room;
  return (
    <div class="tip" role="status">
      {showsTip(room) && (
        <>
          <Tool
            action="tip-read"
            icon="close"
            label={t("sheet.close")}
            onPress={() => dispatch({ type: "tip_read" })}
          />
          <p>{t(`game.${shown.game}.tip.${tip === "four" && shown.has_claims ? "claim" : tip}`)}</p>
        </>
      )}
    </div>
  );
}

function PastWords({ replay: { onShow } }: { replay: NonNullable<KnownRoom["replay"]> }): JSX.Element {
  const [room] = useRoom();
  const story = onShow?.ply
    ? storyOf(onShow.ply, { ...readerOf(room), game: onShow.game })
    : onShow && t("moves.start");
  return (
    <p class="told" role="status">
      {room.hasPastFailed ? t("moves.failed") : story}
    </p>
  );
}

export function Words(): JSX.Element {
  const [room] = useRoom();
  const { replay, glimpse, hint, claim } = room;
  // What the reader has asked for takes the captions' place, so that a hint never reads as part of a move.
  const hasAsked = hint !== null || claim !== null;
  const [isAsking, advice] = [hasNotice(room) || promptOf(room) !== null, adviceText(room)];
  return (
    <div class="table-words">
      <Notice />
      <PromptCard />
      {!replay && !isAsking && <RoundSummary />}
      <p class="story-prompt" role="status">
        {advice || null}
      </p>
      <Tip />
      {replay ? <PastWords replay={replay} /> : !hasAsked && <Captions />}
      <p class="bubble" role="status" dir="auto">
        {glimpse && lineText(glimpse)}
      </p>
    </div>
  );
}
