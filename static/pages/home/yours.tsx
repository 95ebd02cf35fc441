// The games and tournaments on this device.

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Board } from "../../board/board.tsx";
import { opposite } from "../../board/position.ts";
import { find } from "../../kept/entries.ts";
import { keep } from "../../kept/keeper.ts";
import { forgetSeat } from "../../kept/seats.ts";
import type { State } from "../../net/protocol.d.ts";
import { siteUrl } from "../../net/site.ts";
import { stopAlerts } from "../../ui/alerts.ts";
import { CarryButton } from "../../ui/carry.tsx";
import { Button, flag, Tool } from "../../ui/controls.tsx";
import { Icon } from "../../ui/icons.tsx";
import { useShield } from "../../ui/taps.ts";
import { digits } from "../../words/clocks.ts";
import { scoreOfGames } from "../../words/tally.ts";
import { isolated, t, timeAgo } from "../../words/texts.ts";
import { nearSide, stepName } from "../../words/voice.ts";
import { NOTICE_DAYS } from "./effects.ts";
import { type Row, rowsOf, runningTournaments, useHome } from "./state.ts";

/** The rest are folded away, unless they are being played with a person or have news. */
const GAMES_IN_VIEW = 3;

/** A friend with no name is known by the link, which is in the chat that it was sent in. */
function againstText({ game: { id, seats } }: Row, { mode, names, strength }: State): string {
  if (strength) return t("name.computer", { level: stepName(strength) });
  if (mode === "online") return names[opposite(seats[0])] ?? t("yours.link", { end: id.slice(-4) });
  return [names.south, names.north].flatMap((name) => (name ? isolated(name) : [])).join(" – ") || t("home.mode.local");
}

function standingText(
  { game: { seats }, awaited, isNews }: Row,
  { status, board: { turn }, result, names }: State,
): string {
  if (awaited) return t(awaited === "turn" ? "status.turn.you" : `yours.${awaited}`);
  if (status === "waiting") return t("status.waiting");
  if (turn)
    return seats.length > 1 ? t("status.turn.they", { name: names[turn] ?? t(`name.${turn}`) }) : t("yours.their_turn");
  const ending = t(seats.length === 1 && result?.winner === seats[0] ? "yours.won" : "yours.over");
  return isNews ? t("yours.news", { ending }) : ending;
}

/** The running score with a person, the reader's wins first. */
function tallyText({ game }: Row, { score, strength, tournament }: State): string | false {
  const [near, hasScore] = [nearSide(game), score.south + score.north + score.draws > 0];
  return hasScore && !strength && !tournament && scoreOfGames(score, near);
}

function whenText(
  { game, daysLeft: count = Infinity, isChecked, lack }: Row,
  { moved_at, ply, clock }: State,
  now: number,
): string {
  const when = t(ply > 0 ? "yours.moved" : "yours.begun", { when: timeAgo(moved_at, now) });
  if (!isChecked && lack === "unknown") return `${when} · ${t("yours.unknown")}`;
  if (isChecked && clock?.running && game.seats.includes(clock.running) && "days" in clock) {
    return `${when} · ${t("yours.time_left", { time: digits(clock.left_ms[clock.running], true) })}`;
  }
  return count <= NOTICE_DAYS ? `${when} · ${t("yours.expires", { count })}` : when;
}

function GameRow({ row }: { row: Row }): JSX.Element {
  const [{ now, removed, kept }, dispatch] = useHome();
  const { game, state } = row;
  const remove = (): void => {
    stopAlerts(game.id, game.token).catch(console.warn);
    forgetSeat(game.id);
    dispatch({ type: "home", facts: { removed: [...removed, { ...game, trusted: find(kept, "trusted", game.id) }] } });
  };
  return (
    <li data-room={game.id} data-yours={flag(row.awaited || row.isNews)}>
      <a href={siteUrl(`r/${game.id}`)}>
        {state ? (
          <Board use="picture" board={state.board} reader={{ game: state.game, seats: game.seats }} />
        ) : (
          <span class="picture" />
        )}
        <span class="words">
          <span class="title">
            <strong>{t(`game.${(state ?? game).game}`)}</strong> <bdi>{state && againstText(row, state)}</bdi>
          </span>{" "}
          <span class="standing">{state ? standingText(row, state) : t(`yours.${row.lack}`)}</span>{" "}
          {state && tallyText(row, state) && <span class="tally">{tallyText(row, state)} </span>}
          <small>{state && whenText(row, state, now)}</small>
        </span>
      </a>
      <Tool action="forget" icon="close" label={t("yours.forget")} onPress={remove} />
    </li>
  );
}

/** Each tap brings back one more game, the last removed first. */
function Undo(): JSX.Element {
  const [{ removed }, dispatch] = useHome();
  const undo = (): void => {
    const [{ id, trusted, ...seat }] = removed.slice(-1);
    keep("seat", id, seat);
    keep("trusted", id, trusted ?? null);
    dispatch({ type: "home", facts: { removed: removed.slice(0, -1) } });
  };
  useLayoutEffect(() => document.querySelector<HTMLElement>(".undo button")?.focus(), [removed.length]);
  return (
    <p class="undo" role="status">
      {removed.length > 0 && (
        <>
          <span>{t("yours.removed", { count: removed.length })}</span>
          <Button action="undo" onPress={undo}>
            {t("yours.undo")}
          </Button>
        </>
      )}
    </p>
  );
}

export function Yours(): JSX.Element {
  const [home, dispatch] = useHome();
  const [rows, tournaments] = [rowsOf(home), runningTournaments(home)];
  const older = rows.filter((row, at) => at >= GAMES_IN_VIEW && !row.isNews && (row.isOver || !row.isWithPerson));
  // A double tap on Remove must not also take the row that moves up.
  const section = useShield<HTMLElement>(home.removed.length);
  const list = (some: Row[]): JSX.Element[] => some.map((row) => <GameRow key={row.game.id} row={row} />);
  return (
    <section class="yours" hidden={rows.length + tournaments.length + home.removed.length === 0} ref={section}>
      <header>
        <h2 tabIndex={-1}>{t("yours.heading")}</h2>
        <CarryButton look="plain" />
      </header>
      <ul>
        {tournaments.map(({ id, value: { name, game } }) => (
          <li key={id} data-tournament={id}>
            <a href={siteUrl(`t/${id}`)}>
              <Icon name="tournaments" />
              <span class="words">
                <strong class="title" dir="auto">
                  {name ?? (game ? t("status.tournament_of", { name: t(`game.${game}`) }) : t("home.tournaments"))}
                </strong>{" "}
                {t("room.tournament")}
              </span>
            </a>
          </li>
        ))}
        {list(rows.filter((row) => !older.includes(row)))}
      </ul>
      {older.length > 0 && (
        <details
          open={home.isOlderOpen}
          onToggle={({ currentTarget }) => dispatch({ type: "home", facts: { isOlderOpen: currentTarget.open } })}
        >
          <summary>{t("yours.more", { count: older.length })}</summary>
          <ul>{home.isOlderOpen && list(older)}</ul>
        </details>
      )}
      <Undo />
    </section>
  );
}
