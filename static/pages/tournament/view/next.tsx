// From a finished tournament to the next of its season.

import type { JSX } from "preact";
import { Button } from "../../../ui/controls.tsx";
import { MakingProblem, useMaking } from "../../../ui/making.tsx";
import { Sheet } from "../../../ui/sheet.tsx";
import { t } from "../../../words/texts.ts";
import { type Settings, SettingsForm } from "../settings.tsx";
import { keyOf } from "../state/tournament.ts";
import { useTournament } from "./context.ts";

function useNext(): { makeNext(changes?: object): void; isBusy: boolean } {
  const [page] = useTournament();
  const { makeTournament, isBusy } = useMaking();
  const same = { game: page.state.game, token: keyOf(page) };
  return { makeNext: (changes) => makeTournament({ ...same, ...changes }, page.id), isBusy };
}

/** The organiser's. */
export function MakeNext(): JSX.Element {
  const [{ state, sheets }, dispatch] = useTournament();
  const { makeNext, isBusy } = useNext();
  const { game, options, clock, chat } = state;
  const change = (): void =>
    dispatch({ type: "open", sheet: { kind: "next", settings: { game, options, clock, chat } } });
  return (
    <>
      <Button look="primary" action="next" isIdle={isBusy} onPress={() => makeNext()}>
        {t("tournament.next")}
      </Button>
      <Button look="plain" action="next-settings" onPress={change}>
        {t("tournament.next.settings")}
      </Button>
      {sheets.length === 0 && <MakingProblem game={game} />}
    </>
  );
}

export function NextSheet({ settings }: { settings: Settings }): JSX.Element {
  const [{ state, games }, dispatch] = useTournament();
  const { makeNext, isBusy } = useNext();
  const choose = (settings: Settings): void => dispatch({ type: "open", sheet: { kind: "next", settings } });
  return (
    <Sheet look="next" heading={t("tournament.next.heading")} content={`${Boolean(games)}`}>
      {games ? (
        <SettingsForm games={games} name={state.name ?? ""} settings={settings} onChoose={choose} onSubmit={makeNext}>
          <Button type="submit" look="primary" action="make-next" isIdle={isBusy}>
            {t("tournament.next")}
          </Button>
        </SettingsForm>
      ) : (
        <p class="quiet">{t("link.connecting")}</p>
      )}
      <MakingProblem game={settings.game} />
    </Sheet>
  );
}

/** For whoever opens a tournament that already has a next. */
export function WayToNext(): JSX.Element {
  const [{ wantsLatest }, dispatch] = useTournament();
  return (
    <Button
      look="primary"
      action="latest"
      isIdle={wantsLatest}
      onPress={() => dispatch({ type: "latest", isWanted: true })}
    >
      {t("tournament.next.go")}
    </Button>
  );
}
