import type { JSX } from "preact";
import { siteUrl } from "../../net/site.ts";
import { CarryButton } from "../../ui/carry.tsx";
import { Problem } from "../../ui/controls.tsx";
import { AboutLink } from "../../ui/links.tsx";
import { SetupSheet } from "../../ui/setup.tsx";
import { errorText, t } from "../../words/texts.ts";
import { Games } from "./games.tsx";
import { type HomeSheet, rowsOf, useHome } from "./state.ts";
import { Yours } from "./yours.tsx";

export function HomeView(): JSX.Element {
  const [home] = useHome();
  const { games, problem } = home;
  return (
    <>
      <Yours />
      <div class="welcome">
        <h1>{t("home.heading")}</h1>
        <p>{t("home.lead")}</p>
      </div>
      {games ? (
        <>
          <Games games={games} />
          <a class="page-link" href={siteUrl("study")}>
            {t("home.study")}
          </a>
          {/* An app on an iPhone's Home Screen may begin without the games that Safari had. */}
          {navigator.standalone && rowsOf(home).length === 0 && <CarryButton look="plain" />}
          <AboutLink />
        </>
      ) : (
        <Problem text={problem && errorText(problem)} />
      )}
    </>
  );
}

export const HomeSheetView = ({ sheet }: { sheet: HomeSheet }): JSX.Element => <SetupSheet game={sheet.game} />;
