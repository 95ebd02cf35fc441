import type { JSX } from "preact";
import { siteUrl } from "../../../net/site.ts";
import { usePage } from "../../../ui/context.ts";
import { flag, Problem, Tool } from "../../../ui/controls.tsx";
import { t } from "../../../words/texts.ts";
import {
  hasAnyoneScored,
  hasNext,
  isKnown,
  isWall,
  type Tournament,
  type TournamentEvent,
} from "../state/tournament.ts";
import { Desk, Invitation } from "./desk.tsx";
import { Heading } from "./heading.tsx";
import { WayToNext } from "./next.tsx";
import { OwnCard } from "./own.tsx";
import { Podium, Standings } from "./standings.tsx";
import { Wall } from "./wall.tsx";
import { problemText } from "./words.ts";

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
  const { state, sheets, isOrganiser } = page;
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
        <Heading />
        {code && round > 0 && <Invitation code={code} />}
        <Tool action="menu" icon="menu" label={t("menu.heading")} onPress={openMenu} />
      </header>
      <div class="main">
        <Problem text={sheets.length === 0 && problemText(page)} />
        {hasNext(page) && <WayToNext />}
        {code && round === 0 && <Invitation code={code} />}
        {isWall(page) && !code && status === "waiting" && <p class="quiet soon">{t("tournament.soon")}</p>}
        {isOrganiser && <Desk />}
        {!isWall(page) && <OwnCard />}
        {status === "finished" && hasAnyoneScored(page) && <Podium />}
        {round > 0 && <Wall />}
      </div>
      {state.season.length > 0 && <Standings />}
    </div>
  );
}
