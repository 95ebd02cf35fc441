// Every game of the round as a small board. They show numerals and no seeds, so that a hundred are quick to draw.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { markAt } from "../../../board/marks.ts";
import { dueGame, gamesOf } from "../../../net/pairings.ts";
import type { Clock, Pairing, Side } from "../../../net/protocol.d.ts";
import { Button, flag } from "../../../ui/controls.tsx";
import { timeLeft } from "../../../words/clocks.ts";
import { t } from "../../../words/texts.ts";
import { playerOf, type SeenBoard } from "../state/tournament.ts";
import { useTournament } from "./context.ts";
import { Name } from "./standings.tsx";
import { Time } from "./time.tsx";
import { gameUrl, nameOf, resultText } from "./words.ts";

/** A tile's width over its height, with its gap. */
const SHAPE = 1.85;

/** A long row needs the whole width for its counts, so its stores go beside the names. */
const isLong = (seen?: SeenBoard): boolean => seen !== undefined && seen.board.pits.south.length > 7;

function ClockFace({ clock, side, heardAt }: { clock: Clock; side: Side; heardAt: number }): JSX.Element {
  const left = (): number => timeLeft(clock, side, performance.now() - heardAt);
  return <Time left={left} isRunning={clock.running === side} isLong={"days" in clock} />;
}

/** A count is its own key, so one that changes is a new element, which flashes. */
function Store({ seen: { board, before }, side }: { seen: SeenBoard; side: Side }): JSX.Element {
  return (
    <b key={board.stores[side]} data-changed={flag(before && before.stores[side] !== board.stores[side])}>
      {board.stores[side]}
    </b>
  );
}

function pitsOf({ board, before }: SeenBoard, side: Side): JSX.Element[] {
  return board.pits[side].map((seeds, pit) => {
    const hasChanged = before && before.pits[side][pit] !== seeds;
    return (
      <i key={`${side} ${pit} ${seeds}`} data-marked={markAt(board, { side, pit })} data-changed={flag(hasChanged)}>
        {seeds || ""}
      </i>
    );
  });
}

function Tile({ game }: { game: Pairing }): JSX.Element {
  const [page, dispatch] = useTournament();
  const { number, winner } = game;
  const seen = page.boards[number];
  return useMemo(() => {
    const line = (side: Side): JSX.Element => (
      <span class="line" data-to-move={flag(!winner && seen?.board.turn === side)} data-won={flag(winner === side)}>
        {seen && isLong(seen) && <Store seen={seen} side={side} />}
        <Name player={playerOf(page, game[side])} />
        <span class="time">
          {winner && resultText(game).split("–")[side === "south" ? 0 : 1]}
          {!winner && seen?.paused && seen.board.turn === side && `${t("tournament.paused")} `}
          {!winner && seen?.clock && <ClockFace clock={seen.clock} side={side} heardAt={seen.heardAt} />}
        </span>
      </span>
    );
    const told = (side: Side): string => `${nameOf(page, game[side])} ${seen?.board.stores[side] ?? ""}`;
    const label = `${told("south")}, ${told("north")}. ${winner ? resultText(game) : ""}`;
    const open = (): void =>
      dispatch({ type: "open", sheet: { kind: winner ? "correct" : "end", round: page.state.round, number } });
    const takeSeat = (click: Event): void => {
      if (dueGame(page.state, page.player) !== game) return;
      click.preventDefault();
      dispatch({ type: "entered", entered: [] });
    };
    return (
      <li class="tile" data-tile={number} data-over={flag(winner)}>
        <a href={gameUrl(page, game.watch_id)} aria-label={label} onClick={takeSeat}>
          {line("north")}
          <span class="small-board" aria-hidden="true" style={{ "--pits": `${seen?.board.pits.south.length ?? 1}` }}>
            {seen && !isLong(seen) && <Store seen={seen} side="north" />}
            {seen && pitsOf(seen, "north").reverse()}
            {seen && !isLong(seen) && <Store seen={seen} side="south" />}
            {seen && pitsOf(seen, "south")}
          </span>
          {line("south")}
        </a>
        {page.isOrganiser && (
          <Button action="decide" onPress={open}>
            {t(`tournament.${winner ? "correct" : seen?.paused ? "unpause" : seen?.clock ? "manage" : "decide"}`)}
          </Button>
        )}
      </li>
    );
  }, [seen, page.state, page.player, page.isOrganiser, page.language]);
}

export function Wall(): JSX.Element {
  const [page] = useTournament();
  const list = useRef<HTMLUListElement>(null);
  const [[width, height], setSize] = useState([0, 0]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ target }]) =>
      requestAnimationFrame(() => setSize([target.clientWidth, target.clientHeight])),
    );
    observer.observe(list.current as Element);
    return () => observer.disconnect();
  }, []);
  const games = gamesOf(page.state);
  // A pair's second game takes the place of their first.
  const shown = games.filter((game, at) => game.watch_id && !(games[at + 1]?.second && games[at + 1].watch_id));
  const byes = games.filter(({ north, second }) => north === null && !second).map(({ south }) => nameOf(page, south));
  // The widest tile with which all fit. The style sheet uses it where the wall fills the screen.
  const widthIn = (columns: number): number =>
    Math.min(width / columns, (height / Math.ceil(shown.length / columns)) * SHAPE);
  const fitting = Math.floor(Math.max(0, ...shown.map((_, at) => widthIn(at + 1)))) - 1;
  return (
    <section class="wall" data-long={flag(isLong(Object.values(page.boards)[0]))}>
      <ul class="tiles" aria-label={t("tournament.boards")} ref={list} style={{ "--fitting": `${fitting}px` }}>
        {shown.map((game) => (
          <Tile key={game.watch_id} game={game} />
        ))}
      </ul>
      {byes.length > 0 && <p class="quiet">{t("tournament.byes", { names: byes.join(", ") })}</p>}
    </section>
  );
}
