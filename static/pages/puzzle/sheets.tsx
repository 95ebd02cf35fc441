import type { JSX } from "preact";
import { puzzlePath, solvedIn } from "../../kept/puzzles.ts";
import { siteUrl } from "../../net/site.ts";
import { ShareLink } from "../../ui/share.tsx";
import { Sheet } from "../../ui/sheet.tsx";
import { t } from "../../words/texts.ts";
import type { PuzzleSheet } from "./state.ts";
import { useAttempt } from "./view.tsx";

const TIERS = [1, 2, 3];

export function PuzzleSheetView({ sheet }: { sheet: PuzzleSheet }): JSX.Element {
  const [{ kept, attempt }] = useAttempt();
  const { id, game, of } = attempt.puzzle;
  if (sheet.kind === "share") {
    return (
      <Sheet look="share" heading={t("share.send")}>
        <ShareLink kind="position" path={`puzzles/${id}`} />
      </Sheet>
    );
  }
  const link = (path: string, text: string): JSX.Element => (
    <a key={text} class="button" href={siteUrl(path)}>
      {text}
    </a>
  );
  return (
    <Sheet look="choice" heading={t("home.puzzles")}>
      <p>{`${t(`game.${game}`)}: ${t("puzzle.progress", { solved: solvedIn(kept, game).length, of })}`}</p>
      <div class="choices">
        {TIERS.map((tier) =>
          link(puzzlePath(kept, game, ((tier - 1) * of) / TIERS.length, of), t(`puzzle.tier.${tier}`)),
        )}
      </div>
      <h3>{t("home.more")}</h3>
      <div class="choices">{attempt.games.map(({ name }) => link(puzzlePath(kept, name), t(`game.${name}`)))}</div>
    </Sheet>
  );
}
