// The organiser's controls.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { gamesOf } from "../../../net/pairings.ts";
import type { Format, Plan, TournamentState } from "../../../net/protocol.d.ts";
import { siteUrl } from "../../../net/site.ts";
import { Button, Field } from "../../../ui/controls.tsx";
import { Icon } from "../../../ui/icons.tsx";
import { linkFor, QrCode, ShareLink } from "../../../ui/share.tsx";
import { useShield } from "../../../ui/taps.ts";
import { amount, t } from "../../../words/texts.ts";
import { hasRoundsLeft } from "../state/sheets.ts";
import { hasNext, hasTwoReady, isWall } from "../state/tournament.ts";
import { useTournament } from "./context.ts";
import { MakeNext } from "./next.tsx";
import { SpreadsheetLink } from "./results.tsx";
import { nameOf } from "./words.ts";

const FORMATS: Format[] = ["swiss", "round_robin"];
const MOST_ROUNDS = 12;
/** A game that no clock cuts short, and the pause between rounds. */
const GAME_MINUTES = 10;
const PAUSE_MINUTES = 1;
/** The turns that a player has in a game, and the share of the clocks that a round's slowest game uses. */
const TURNS = 20;
const CLOCK_USED = 0.85;
/** In seconds. With null, the organiser starts each round. */
const BREAKS = [null, 10, 30, 60, 300];

/** Nobody can say how long games of days will take. */
function estimateFor({ clock, last_round, plan, break_seconds }: TournamentState): string {
  if (clock && "days" in clock) return "";
  const timed = clock ? 2 * CLOCK_USED * (clock.minutes + (TURNS * clock.increment) / 60) : GAME_MINUTES;
  const pause = break_seconds === null ? PAUSE_MINUTES : break_seconds / 60;
  const minutes = Math.ceil((last_round * (timed * (plan.two_games ? 2 : 1) + pause)) / 5) * 5;
  return t("tournament.estimate", { minutes });
}

const lengthText = (seconds: number): string =>
  seconds % 60 || !seconds ? amount(seconds, "second") : amount(seconds / 60, "minute");

function BreakField(): JSX.Element {
  const [{ state }, dispatch] = useTournament();
  const values = [...new Set([...BREAKS, state.break_seconds])];
  return (
    <Field label={t("tournament.break")}>
      <select
        data-action="break"
        value={`${state.break_seconds}`}
        onChange={({ currentTarget }) =>
          dispatch({ type: "ask", deed: { type: "break", break_seconds: values[currentTarget.selectedIndex] } })
        }
      >
        {values.map((seconds) => (
          <option key={`${seconds}`} value={`${seconds}`}>
            {seconds === null ? t("tournament.break.none") : t("tournament.break.after", { time: lengthText(seconds) })}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** How to join. The wall knows only the code, and has nobody to copy a link. */
export function Invitation({ code }: { code: string }): JSX.Element {
  const [page, dispatch] = useTournament();
  useEffect(() => {
    if (!page.addresses) dispatch({ type: "facts", facts: { addresses: "wanted" } });
  }, []);
  const path = `t/${isWall(page) ? code : page.id}`;
  return (
    <div class="invitation">
      <div>
        <p>
          {t("tournament.write")} <b>{linkFor(page, "t").replace(/^https?:\/\//, "")}</b>
        </p>
        <p class="code" data-code={code}>
          {code.replace(/.../, "$& ")}
        </p>
        {!isWall(page) && <ShareLink kind="tournament" path={path} />}
      </div>
      <QrCode path={path} />
    </div>
  );
}

function PlanFields(): JSX.Element {
  const [{ state }, dispatch] = useTournament();
  const { plan, format, last_round } = state;
  function field<Value>(
    name: string,
    values: Value[],
    chosen: Value,
    toPlan: (value: Value) => Partial<Plan>,
  ): JSX.Element {
    const onChange = ({ currentTarget }: { currentTarget: HTMLSelectElement }): void =>
      dispatch({
        type: "ask",
        deed: { type: "plan", plan: { ...plan, ...toPlan(values[currentTarget.selectedIndex]) } },
      });
    return (
      <Field label={t(`tournament.plan.${name}`)}>
        <select data-action={name} value={`${chosen}`} disabled={values.length === 1} onChange={onChange}>
          {values.map((value) => (
            <option key={`${value}`} value={`${value}`}>
              {name === "rounds" ? `${value}` : t(`tournament.plan.${name}.${value}`)}
            </option>
          ))}
        </select>
      </Field>
    );
  }
  const counts = Array.from({ length: Math.max(MOST_ROUNDS, last_round) }, (_, at) => at + 1);
  return (
    <div class="plan">
      {field("format", FORMATS, format, (format) => ({ format, rounds: null }))}
      {field("rounds", format === "swiss" ? counts : [last_round], last_round, (rounds) => ({ format, rounds }))}
      {field("games", [1, 2], plan.two_games ? 2 : 1, (games) => ({ two_games: games === 2 }))}
      <BreakField />
    </div>
  );
}

/** Why the next round cannot start, if it cannot. */
function obstacleIn(state: TournamentState): string | false {
  if (gamesOf(state).some(({ winner }) => !winner)) return t("tournament.running");
  return state.status !== "finished" && !hasTwoReady(state) && t("tournament.too_few");
}

export function Desk(): JSX.Element {
  const [page, dispatch] = useTournament();
  const { state, code, player, away, deed } = page;
  const { status, joining, show_code } = state;
  const [isWaiting, round, obstacle] = [status === "waiting", state.round + 1, obstacleIn(state)];
  // A tap that was meant for a sheet which has just closed by itself must not start a round.
  const desk = useShield<HTMLElement>(`${status} ${Boolean(obstacle)}`);
  const outline = `${t(`tournament.about.${state.format}`)} ${estimateFor(state)}`;
  const names = status !== "finished" && away.map((number) => nameOf(page, number)).join(", ");
  const start = (): void => dispatch({ type: "ask", deed: { type: "start", round } });
  const toggleCode = (): void => dispatch({ type: "ask", deed: { type: "show_code", shown: !show_code } });
  return (
    <section class="card desk" ref={desk}>
      {isWaiting && joining && code && <Invitation code={code} />}
      {isWaiting && <PlanFields />}
      <p class="quiet">{obstacle || (isWaiting && outline)}</p>
      <p class="away">{names && t("tournament.away", { names })}</p>
      {isWaiting && state.number > 1 && away.length > 0 && away.length < state.players.length && (
        <Button
          action="leave-out"
          isIdle={Boolean(deed)}
          onPress={() => dispatch({ type: "ask", deed: { type: "leave_out", players: away } })}
        >
          {t("tournament.leave_out_away")}
        </Button>
      )}
      {status === "finished" && !hasNext(page) && <MakeNext />}
      {(isWaiting || hasRoundsLeft(page)) && (
        <Button look="primary" action="start" isIdle={Boolean(obstacle || deed)} onPress={start}>
          {t("tournament.start", { round })}
        </Button>
      )}
      {status === "playing" && hasRoundsLeft(page) && <BreakField />}
      <div class="ways">
        <a class="button" data-action="wall" href={siteUrl(`t/${state.watch_id}`)} target="_blank" rel="noopener">
          <Icon name="eye" />
          {t("tournament.wall")}
        </a>
        {joining && (
          <Button action="show-code" onPress={toggleCode}>
            {t(show_code ? "tournament.hide_code" : "tournament.show_code")}
          </Button>
        )}
        {status === "playing" && (
          <Button action="invite" icon="qr" onPress={() => dispatch({ type: "open", sheet: { kind: "invite" } })}>
            {t("tournament.code")}
          </Button>
        )}
        {isWaiting && !player && (
          <Button action="play-too" onPress={() => dispatch({ type: "open", sheet: { kind: "play-too" } })}>
            {t("tournament.play_too")}
          </Button>
        )}
        {status === "finished" && <SpreadsheetLink />}
      </div>
    </section>
  );
}
