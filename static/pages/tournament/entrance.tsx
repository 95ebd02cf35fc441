// The page on which a tournament is found by its code, or made.

import type { JSX } from "preact";
import { placesBySeason } from "../../kept/places.ts";
import { errorCode, request } from "../../net/api.ts";
import type { FoundTournament, Game } from "../../net/protocol.d.ts";
import { persist } from "../../net/retry.ts";
import { siteUrl } from "../../net/site.ts";
import { goTo } from "../../ui/back.ts";
import { usePage } from "../../ui/context.ts";
import { Button, Field, Form, Problem } from "../../ui/controls.tsx";
import { MakingProblem, useMaking } from "../../ui/making.tsx";
import type { Page } from "../../ui/page.tsx";
import type { Shell, ShellEvent } from "../../ui/shell.ts";
import { sheetsWith } from "../../ui/shell-sheets.tsx";
import { errorText, t, titled } from "../../words/texts.ts";
import { type Settings, SettingsForm } from "./settings.tsx";
import { titleOf } from "./view/words.ts";

interface Choices {
  games: Game[];
  /** Why those have not come. */
  gamesProblem: string | null;
  /** The code in the address, if there is one. */
  given: string;
  /** The code that is being looked up, and why that last failed. */
  code: string;
  problem: string | null;
  settings: Settings;
}

type Entrance = Shell & Choices;
type EntranceEvent = ShellEvent | ({ type: "choices" } & Partial<Choices>);

/** With a clock, nobody can hold up a round. */
const USUAL: Settings = { game: "", options: {}, clock: { minutes: 3, increment: 2 }, chat: false };

const useEntrance = usePage<Entrance, EntranceEvent>;

function JoinCard(): JSX.Element {
  const [{ given, problem }, dispatch] = useEntrance();
  return (
    <section class="card">
      <h2>{t("tournament.have_code")}</h2>
      <Form onSubmit={(typed) => dispatch({ type: "choices", code: typed("code"), problem: null })}>
        <Field label={t("tournament.code")}>
          <input
            name="code"
            required
            autocomplete="off"
            autocapitalize="characters"
            defaultValue={given || undefined}
          />
        </Field>
        <Button type="submit" look="primary" action="find">
          {t("tournament.join")}
        </Button>
      </Form>
      <Problem text={problem && (problem === "not_found" ? t("tournament.no_code") : errorText(problem))} />
    </section>
  );
}

function HoldCard(): JSX.Element {
  const [{ games, settings }, dispatch] = useEntrance();
  const { makeTournament, isBusy } = useMaking();
  const choose = (settings: Settings): void => dispatch({ type: "choices", settings });
  return (
    <section class="card">
      <h2>{t("tournament.hold")}</h2>
      <p class="quiet">{t("tournament.hold.lead")}</p>
      <SettingsForm games={games} name="" settings={settings} onChoose={choose} onSubmit={makeTournament}>
        <Button type="submit" look="primary" action="hold" isIdle={isBusy}>
          {t("tournament.hold.go")}
        </Button>
      </SettingsForm>
      <MakingProblem game={settings.game || games[0].name} />
    </section>
  );
}

function View(): JSX.Element {
  const [{ kept, games, gamesProblem }] = useEntrance();
  const places = placesBySeason(kept);
  return (
    <div class="start">
      <h1>{t("home.tournaments")}</h1>
      <JoinCard />
      <section class="card" hidden={places.length === 0}>
        <h2>{t("tournament.yours")}</h2>
        {places.map(({ id, value: place }) => (
          <a key={id} class="button" href={siteUrl(`t/${id}`)}>
            <bdi>{titleOf(place)}</bdi>
          </a>
        ))}
      </section>
      {games.length > 0 ? <HoldCard /> : <Problem text={gamesProblem && errorText(gamesProblem)} />}
    </div>
  );
}

export const entrancePage = (given: string): Page<Entrance, EntranceEvent, never> => ({
  start: (shell) => ({ ...shell, settings: USUAL, games: [], gamesProblem: null, given, code: given, problem: null }),
  reduce: (page, { type, ...choices }) => (type === "choices" ? { ...page, ...choices } : page),
  effects({ watch, dispatch }) {
    persist(() => request<{ games: Game[] }>("games"), {
      onFailure: (error) => dispatch({ type: "choices", gamesProblem: errorCode(error) }),
    }).then(({ games }) => dispatch({ type: "choices", games }));
    watch(
      ({ code }) => code,
      async (code, signal) => {
        const path = `tournament-codes/${code.replace(/[^a-z0-9]/gi, "") || "-"}`;
        const onFailure = (error: unknown): void => dispatch({ type: "choices", problem: errorCode(error) });
        const found = await persist(() => request<FoundTournament>(path), { signal, onFailure }).catch(() => null);
        if (found) goTo(`t/${found.id}`, { replace: given !== "" });
        if (!signal.aborted) dispatch({ type: "choices", code: "" });
      },
    );
  },
  View,
  sheets: sheetsWith(),
  title: () => titled(t("home.tournaments")),
});
