// A rematch on other terms: the sheet that chooses them, and the words for what they would change.

import type { JSX } from "preact";
import { opposite } from "../../../board/position.ts";
import type { ChangedTerms, Game, Side, State } from "../../../net/protocol.d.ts";
import { Button, Problem, Segments } from "../../../ui/controls.tsx";
import {
  ClockField,
  clockText,
  GameField,
  HeadStartField,
  OptionFields,
  optionsFor,
  settingOf,
} from "../../../ui/options.tsx";
import { Sheet } from "../../../ui/sheet.tsx";
import { errorText, isolated, optionText, t } from "../../../words/texts.ts";
import { nameOf, nearSide, sayOf, shortened } from "../../../words/voice.ts";
import { readerOf } from "../state/heard.ts";
import { isOffered } from "../state/looks.ts";
import type { RematchSheet as Draft, KnownRoom } from "../state/room.ts";
import { gameName } from "../state/sheets.ts";
import { useRoom } from "./context.ts";

export function draftFor(state: State): Draft {
  const { game, options, clock, head_start } = state;
  return { kind: "rematch", after: gameName(state), setup: { game, options, clock: settingOf(clock), head_start } };
}

export function changesText(room: KnownRoom, { game, options, clock, head_start, first }: ChangedTerms): string {
  const reader = readerOf(room);
  const opener = first === "random" ? t("first.either") : first && isolated(shortened(nameOf(first, reader)));
  const changes = [
    game && [t("home.game"), t(`game.${game}`)],
    ...Object.entries(options ?? {}).map(([name, value]) => [t(`option.${name}`), optionText(name, value)]),
    clock !== undefined && [t("clock.label"), clockText(clock)],
    opener && [t("first.label"), opener],
    head_start === null && [t("head_start.label"), t("head_start.none")],
  ];
  const sentences = changes.flatMap((change) => (change ? `${change.join(": ")}.` : []));
  if (head_start) sentences.push(sayOf("rule.head_start", head_start.side, reader, { count: head_start.seeds }));
  return sentences.join(" ");
}

function Fields({ draft, games }: { draft: Draft; games: Game[] }): JSX.Element {
  const [room, dispatch] = useRoom();
  const [{ setup }, reader, near] = [draft, readerOf(room), nearSide(room)];
  const game = games.find(({ name }) => name === setup.game) ?? games[0];
  const choose = (change: Partial<Draft["setup"]>): void => {
    dispatch({ type: "problem", code: null });
    dispatch({ type: "open", sheet: { ...draft, setup: { ...setup, ...change } } });
  };
  const chooseGame = (next: Game): void =>
    choose({ game: next.name, options: next.name === room.state.game ? room.state.options : optionsFor(next) });
  const openers = [near, opposite(near)].map((value) => ({ value, label: shortened(nameOf(value, reader)) }));
  return (
    <>
      <GameField games={games} game={game} onChoose={chooseGame} />
      <HeadStartField reader={reader} chosen={setup.head_start} onChoose={(head_start) => choose({ head_start })} />
      <ClockField clock={setup.clock} onChoose={(clock) => choose({ clock })} />
      <details>
        <summary>{t("home.options")}</summary>
        <div class="folded">
          <Segments<Side | undefined>
            option="first"
            legend={t("first.label")}
            choices={[...openers, { value: undefined, label: t("first.in_turn") }]}
            chosen={setup.first}
            onChoose={(first) => choose({ first })}
          />
          <OptionFields game={game} options={setup.options} onChoose={(options) => choose({ options })} />
        </div>
      </details>
    </>
  );
}

/** It stays open until the offer stands, so that a refusal loses no choice. */
export function RematchSheet({ draft }: { draft: Draft }): JSX.Element {
  const [room, dispatch] = useRoom();
  const { games, problem, state } = room;
  const offer = (): void =>
    dispatch({ type: "command", command: { type: "offer", kind: "rematch", setup: draft.setup } });
  return (
    <Sheet look="rematch" heading={t("rematch.other")} content={`${Boolean(games)} ${isOffered(room)}`}>
      {isOffered(room) && <p role="status">{t("rematch.crossed")}</p>}
      {games ? <Fields draft={draft} games={games} /> : <p class="quiet">{t("link.connecting")}</p>}
      <Problem text={room.link === "live" ? problem && errorText(problem) : t("link.lost")} />
      <Button look="primary" action="offer-terms" isIdle={!games || room.link !== "live"} onPress={offer}>
        {t(state.mode === "online" ? "rematch.offer" : "room.sit")}
      </Button>
    </Sheet>
  );
}
