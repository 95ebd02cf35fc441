// Every round's results, how ties are broken, and the downloads.

import type { JSX } from "preact";
import type { Pairing } from "../../../net/protocol.d.ts";
import { siteUrl } from "../../../net/site.ts";
import { Button } from "../../../ui/controls.tsx";
import { Sheet } from "../../../ui/sheet.tsx";
import { hasText, t } from "../../../words/texts.ts";
import { gamesIn } from "../state/tournament.ts";
import { useTournament } from "./context.ts";
import { Table } from "./standings.tsx";
import { gameUrl, nameOf, resultText } from "./words.ts";

export function SpreadsheetLink(): JSX.Element {
  const [{ id, language }] = useTournament();
  // A spreadsheet program follows the device's country, whatever language the page is in.
  const decimal = (0.5).toLocaleString().includes(",") ? "comma" : "point";
  const href = siteUrl(`api/tournaments/${id}/results.csv?language=${language}&decimal=${decimal}`);
  return (
    <a class="button" data-action="csv" href={href} download>
      {t("tournament.csv")}
    </a>
  );
}

function Result({ round, game }: { round: number; game: Pairing }): JSX.Element | null {
  const [page, dispatch] = useTournament();
  const { number, south, north, leaver, winner, watch_id, counts } = game;
  const [isBye, remark] = [
    (north ?? leaver) === null,
    counts ? `tournament.outcome.${game.outcome}` : "results.not_counted",
  ];
  const open = (): void => dispatch({ type: "open", sheet: { kind: winner ? "correct" : "end", round, number } });
  if (isBye && game.second) return null;
  return (
    <li>
      <span>{nameOf(page, south)}</span>
      <a href={watch_id ? gameUrl(page, watch_id) : undefined}>{isBye ? t("results.bye") : resultText(game)}</a>
      <span>{nameOf(page, north ?? leaver)}</span>
      {page.isOrganiser && north && (watch_id || winner) && (
        <Button look="plain" action="correct" onPress={open}>
          {t("tournament.correct")}
        </Button>
      )}
      {hasText(remark) && <small>{t(remark)}</small>}
    </li>
  );
}

export function ResultsSheet(): JSX.Element {
  const [page] = useTournament();
  const { round: latest, format, bye_points, players } = page.state;
  const byes = format === "swiss" ? "win" : bye_points > 0 ? "once" : "void";
  return (
    <Sheet look="results" heading={t("tournament.results")}>
      <div class="ways">
        <SpreadsheetLink />
        <a class="button" href={siteUrl(`api/tournaments/${page.id}/records`)} download>
          {t("tournament.records")}
        </a>
      </div>
      <details>
        <summary data-action="ties">{t("tournament.scoring")}</summary>
        <p class="quiet">
          {t("tournament.ties")} {t(`tournament.byes_${byes}`)}{" "}
          {players.some((one) => one.annulled) && t("tournament.annulled")}
        </p>
        <Table figures={["points", "buchholz", "seeds"]} />
      </details>
      {Array.from({ length: latest }, (_, at) => latest - at).map((round) => (
        <section key={round} class="round">
          <h3>{t("results.round", { round })}</h3>
          {gamesIn(page, round).length === 0 && <p class="quiet">{t("link.connecting")}</p>}
          <ul>
            {gamesIn(page, round).map((game) => (
              <Result key={game.number} round={round} game={game} />
            ))}
          </ul>
        </section>
      ))}
    </Sheet>
  );
}
