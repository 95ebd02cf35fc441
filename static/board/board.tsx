// The board's one entry point. From outside it is a function of its props. Inside it is imperative, because it animates.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { chosen } from "../kept/settings.ts";
import type { Board as Position, Side } from "../net/protocol.d.ts";
import { useShell } from "../ui/context.ts";
import { holdDrawing } from "../ui/drawing.ts";
import { nearSide, type Reader } from "../words/voice.ts";
import { listenToChoices } from "./choosing.ts";
import { listenToKeys } from "./keyboard.ts";
import { type Controls, listenToPointer } from "./pointer.ts";
import { isSamePlace, type Place, type Ply, type RowPit } from "./position.ts";
import { measure, measureStage } from "./size.ts";
import { playSound, prepareSounds } from "./sound.ts";
import { showSowing } from "./sowing.ts";
import { BoardView, type Marks } from "./view.ts";

const GLIDE_MS = 350;
const LOOKS = {
  live: "board-stage",
  past: "board-stage replay",
  editor: "board-stage",
  example: "board-box",
  picture: "picture",
};

export interface BoardProps {
  /** What it shows at rest. */
  board: Position;
  reader: Reader;
  /** By default the reader's own. */
  near?: Side;
  /**
   * `live` fills a stage, and has buttons for pits and keys to sow them. `past` fills a stage too, and so does
   * `editor`, on which any pit or store can be chosen. `example` is as wide as its box. `picture` is that too, and also
   * takes no taps and makes no sound.
   */
  use: "live" | "past" | "editor" | "example" | "picture";
  /** While a move is on show, only `last` and `sending` are drawn. */
  marks?: Marks;
  /** A move to show instead of `board`. Its owner takes it away when `onSown` is called, or may do so sooner. */
  sowing?: Ply | null;
  /** How many more moves wait to be shown. One is usual, as against the computer. With more it hurries. */
  backlog?: number;
  /** Whether seeds fly to their places when `board` changes with no sowing. */
  glides?: boolean;
  /** One of `marks.playable` was chosen. */
  onPit?: (pit: RowPit) => void;
  /** A hollow of an `editor` was chosen. */
  onChoose?: (place: Place) => void;
  /** So many steps of the sowing have been shown. It is not called for a seed that merely falls. */
  onStep?: (count: number) => void;
  onSown?: (wasSkipped: boolean) => void;
}

const isMotionReduced = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Runs an effect with a signal that is aborted when its inputs change or the board goes. */
function useAbortable(effect: (signal: AbortSignal) => void, inputs: unknown[]): void {
  useLayoutEffect(() => {
    const abort = new AbortController();
    effect(abort.signal);
    return () => abort.abort();
  }, inputs);
}

function BoardOfOneGame(props: BoardProps): JSX.Element {
  const { board, reader, near = nearSide(reader), use, marks = {}, sowing } = props;
  const [{ kept, language, isVisible }] = useShell();
  const speed = isVisible && !isMotionReduced() ? chosen(kept, "speed") : "instant";
  const hasSound = use !== "picture" && chosen(kept, "sound") === "on";
  const box = useRef<HTMLDivElement>(null);
  const view = useMemo(() => new BoardView(reader.game, board.pits.south.length, use === "live"), []);
  /** For the listeners, which outlive the props that they began with. */
  const latest = useRef({ ...props, hasSound, speed });
  latest.current = { ...props, hasSound, speed };
  const aim = useRef<RowPit | null>(null);
  const drawn = useRef<Position | null>(null);
  const running = useRef<{ ply: Ply; abort: AbortController } | null>(null);

  function playable(pit: RowPit | null): NonNullable<Marks["playable"]>[number] | undefined {
    const { sowing, marks } = latest.current;
    return sowing || running.current ? undefined : marks?.playable?.find((move) => isSamePlace(pit, move));
  }

  function draw(position: Position, duration: number): void {
    if (drawn.current !== position) view.draw(position, duration);
    drawn.current = position;
  }

  function stop(): void {
    running.current?.abort.abort();
    running.current = null;
  }

  function sow(ply: Ply): void {
    stop();
    const abort = new AbortController();
    running.current = { ply, abort };
    draw(ply.from, 0);
    drawn.current = null;
    showSowing(view, ply, {
      speed: latest.current.speed,
      signal: abort.signal,
      haste: () => Math.max(1, latest.current.backlog ?? 0),
      onStep: (step, duration, count) => {
        if (latest.current.hasSound) playSound(step, duration);
        if (step.type !== "sow") latest.current.onStep?.(count);
      },
    })
      // A step that cannot be drawn must not keep the true board from showing.
      .catch(console.error)
      .then(() => abort.signal.aborted || latest.current.onSown?.(false));
  }

  function play(pit: RowPit): void {
    const move = playable(pit);
    if (!move) return;
    latest.current.onPit?.(pit);
    if (!move.ply || latest.current.speed === "instant") return;
    holdDrawing();
    sow(move.ply);
  }

  useAbortable((signal) => {
    signal.addEventListener("abort", stop);
    const area = box.current as HTMLElement;
    area.append(view.element);
    measure("board", view.element, signal);
    if (LOOKS[use].startsWith("board-stage")) measureStage(area, signal);
    const controls: Controls = {
      isOccupied: () => Boolean(latest.current.sowing),
      skip: () => latest.current.sowing && latest.current.onSown?.(true),
      play,
      aim: (pit) => {
        aim.current = pit;
        view.preview(playable(pit)?.landing ?? null);
      },
    };
    if (use === "editor") listenToChoices(view.element, (place) => latest.current.onChoose?.(place));
    else if (use !== "picture") listenToPointer(area, controls);
    if (use === "live") listenToKeys(view.element, controls, signal);
  }, []);

  useAbortable((signal) => hasSound && prepareSounds(signal), [hasSound]);

  useLayoutEffect(() => {
    view.orient(near);
    if (running.current?.ply !== sowing || speed === "instant") stop();
    if (!sowing) draw(board, props.glides && speed !== "instant" ? GLIDE_MS : 0);
    view.mark(sowing ? { last: marks.last, sending: marks.sending } : marks);
    view.preview(playable(aim.current)?.landing ?? null);
  });

  useLayoutEffect(() => {
    view.describe(board, reader);
  }, [board, JSON.stringify(reader), language]);

  useLayoutEffect(() => {
    if (!sowing || running.current) return;
    if (speed !== "instant") return sow(sowing);
    // A move that is not animated still makes one sound.
    const first = sowing.steps.find(({ type }) => type === "sow");
    if (first && hasSound) playSound(first, 0);
    latest.current.onSown?.(false);
  }, [sowing, speed === "instant"]);

  return <div ref={box} class={LOOKS[use]} data-game={reader.game} aria-hidden={use === "picture" || undefined} />;
}

export function Board(props: BoardProps): JSX.Element {
  return <BoardOfOneGame key={`${props.reader.game} ${props.use}`} {...props} />;
}
