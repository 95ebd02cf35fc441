import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { opposite } from "../../../board/position.ts";
import type { Clock, Side } from "../../../net/protocol.d.ts";
import { flag } from "../../../ui/controls.tsx";
import { digits, timeLeft } from "../../../words/clocks.ts";
import { t } from "../../../words/texts.ts";
import { isComputer, nameOf, nearSide } from "../../../words/voice.ts";
import { readerOf } from "../state/heard.ts";
import { useRoom } from "./context.ts";

const LOW_MS = 20_000;
const LOW_MS_OF_DAYS = 3_600_000;
const TICK_MS = 200;

/** It runs on without a connection, as the server's does. At zero it only waits: the server decides who has lost. */
function ClockFace({ clock, side, heardAt }: { clock: Clock; side: Side; heardAt: number }): JSX.Element {
  const [, redraw] = useState(0);
  const [isRunning, isLong] = [clock.running === side, "days" in clock];
  useEffect(() => {
    const timer = isRunning ? setInterval(() => redraw(performance.now()), TICK_MS) : 0;
    return () => clearInterval(timer);
  }, [isRunning]);
  const left = timeLeft(clock, side, performance.now() - heardAt);
  return (
    <span
      class="clock"
      role="timer"
      data-running={flag(isRunning)}
      data-low={flag(left < (isLong ? LOW_MS_OF_DAYS : LOW_MS))}
    >
      {digits(left, isLong)}
    </span>
  );
}

/** A player's name, whether they are here, whether the turn is theirs, any head start, their wins and their time. */
export function Plate({ place }: { place: "near" | "far" }): JSX.Element {
  const [room] = useRoom();
  const [{ shown, presence, seats, link, clock }, reader] = [room, readerOf(room)];
  const side = place === "near" ? nearSide(room) : opposite(nearSide(room));
  const name = room.state.names[side] ?? nameOf(side, reader);
  const isHere = presence.connected[side] || seats.includes(side);
  // Without a connection, what we last heard may no longer be true.
  const isKnown = link === "live" && seats.length < 2;
  const wins = t("score.wins", { count: shown.score[side] });
  const given = room.earlierGame ? room.list?.game === room.earlierGame && room.list.headStart : shown.head_start;
  const headStart = given && given.side === side && given.seeds;
  const isFirstGame = shown.game_number === 1 && (shown.status !== "finished" || Boolean(shown.tournament));
  return (
    <p
      class={`plate ${place}`}
      data-presence={side}
      data-connected={isKnown ? isHere : undefined}
      data-ahead={flag(headStart)}
      data-timed={flag(clock)}
      data-to-move={flag(shown.board.turn === side)}
    >
      <bdi aria-hidden="true">{name}</bdi>
      {isKnown && !isHere && <small aria-hidden="true">{t("presence.away_tag")}</small>}
      <span class="unseen">{isKnown ? t(isHere ? "presence.here" : "presence.away", { name }) : name}</span>
      {!isFirstGame && (
        <span class="wins" role="img" aria-label={wins} title={wins}>
          {shown.score[side]}
        </span>
      )}
      {clock && !isComputer(side, reader) && <ClockFace clock={clock} side={side} heardAt={room.heardAt} />}
      {headStart && <span class="head-start">{t("head_start.tag", { count: headStart })}</span>}
    </p>
  );
}
