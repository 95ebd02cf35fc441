import type { JSX } from "preact";
import { gamesOf } from "../../../net/pairings.ts";
import type { TournamentState } from "../../../net/protocol.d.ts";
import { siteUrl } from "../../../net/site.ts";
import { usePage } from "../../../ui/context.ts";
import { flag, Problem, Tool } from "../../../ui/controls.tsx";
import { isolated, t } from "../../../words/texts.ts";
import {
  hasAnyoneScored,
  hasNext,
  hasTwoReady,
  isKnown,
  isWall,
  type Tournament,
  type TournamentEvent,
} from "../state/tournament.ts";
import { Desk, Invitation } from "./desk.tsx";
import { WayToNext } from "./next.tsx";
import { OwnCard } from "./own.tsx";
import { Podium, Standings } from "./standings.tsx";
import { Time } from "./time.tsx";
import { Wall } from "./wall.tsx";
import { problemText, titleOf } from "./words.ts";

function statusText(state: TournamentState): string {
  if (state.status === "waiting")
    return t(state.number > 1 ? "tournament.entered" : "tournament.joined", { count: state.players.length });
  if (state.status === "finished") return t("tournament.over");
  const count = gamesOf(state).filter(({ winner }) => !winner).length;
  const going = count > 0 ? t("tournament.going", { count }) : t("tournament.round_over");
  return `${t("tournament.round", { round: state.round, of: state.last_round })} · ${going}`;
}

function Countdown({ ends, state }: { ends: number; state: TournamentState }): JSX.Element {
  return (
    <p class="countdown" role="timer">
      {hasTwoReady(state) ? t("tournament.countdown", { round: state.round + 1 }) : t("tournament.countdown.end")}{" "}
      <b>
        <Time left={() => ends - performance.now()} isRunning isLong />
      </b>
    </p>
  );
}

/** The wall is the same page, with nothing of a player's or the organiser's. */
export function TournamentView(): JSX.Element {
  const [page, dispatch] = usePage<Tournament, TournamentEvent>();
  if (page.link === "gone") {
    return (
      <section class="gone">
        <h1>{t("tournament.gone")}</h1>
        <a class="button primary" href={siteUrl("t")}>
          {t("home.tournaments")}
        </a>
      </section>
    );
  }
  if (!isKnown(page)) {
    return (
      <p class="quiet connecting" role="status">
        {problemText(page) ?? t("link.connecting")}
      </p>
    );
  }
  const { state, link, sheets, isOrganiser } = page;
  const { game, status, round, number } = state;
  const code = isWall(page) && state.shown_code;
  const openMenu = (): void => dispatch({ type: "open", sheet: { kind: "menu" } });
  return (
    <div
      class="screen"
      data-game={game}
      data-status={status}
      data-round={round}
      data-season={flag(number > 1)}
      data-gathering={flag(status === "waiting" && number === 1)}
      data-wall={flag(isWall(page))}
    >
      <header>
        <div>
          <h1 dir="auto">
            {number > 1 ? t("tournament.numbered", { name: isolated(titleOf(state)), number }) : titleOf(state)}
          </h1>
          <p class={link === "lost" ? "grave" : "quiet"} role="status">
            {link === "lost" ? t("link.lost") : statusText(state)}
          </p>
          {state.starts_in_ms !== null && <Countdown ends={page.heardAt + state.starts_in_ms} state={state} />}
        </div>
        {code && round > 0 && <Invitation code={code} />}
        <Tool action="menu" icon="menu" label={t("menu.heading")} onPress={openMenu} />
      </header>
      <div class="main">
        <Problem text={sheets.length === 0 && problemText(page)} />
        {hasNext(page) && <WayToNext />}
        {code && round === 0 && <Invitation code={code} />}
        {isWall(page) && !code && round === 0 && <p class="quiet soon">{t("tournament.soon")}</p>}
        {isOrganiser && <Desk />}
        {!isWall(page) && <OwnCard />}
        {status === "finished" && hasAnyoneScored(page) && <Podium />}
        {round > 0 && <Wall />}
      </div>
      {state.season.length > 0 && <Standings />}
    </div>
  );
}
