// The controls for a game, its options, its clock and a head start.

import type { JSX } from "preact";
import { opposite } from "../board/position.ts";
import type { Game, HeadStart, OptionSpec, OptionValue, TimeSetting } from "../net/protocol.d.ts";
import { optionText, t } from "../words/texts.ts";
import { nameOf, nearSide, type Reader, shortened } from "../words/voice.ts";
import { Field, Segments } from "./controls.tsx";

export type Options = Record<string, OptionValue>;

/** The limits worth offering, of the many that the server would take. */
const USUAL_LIMITS = [1, 3];
const CLOCKS: TimeSetting[] = [
  { minutes: 1, increment: 2 },
  { minutes: 3, increment: 2 },
  { minutes: 5, increment: 5 },
  { minutes: 10, increment: 10 },
  { minutes: 30, increment: 20 },
  ...[1, 3, 7, 14].map((days) => ({ days })),
];
const HEAD_STARTS = Array.from({ length: 12 }, (_, index) => index + 1);

function valuesOf(option: OptionSpec): OptionValue[] {
  switch (option.type) {
    case "number":
      return Array.from({ length: option.max - option.min + 1 }, (_, index) => option.min + index);
    case "limit":
      return [...USUAL_LIMITS.filter((limit) => limit >= option.min && limit <= option.max), null];
    case "flag":
      return [false, true];
    case "choice":
      return option.values;
    default:
      return [];
  }
}

/** Where the default has no limit it is the shortest, so that a newcomer does not begin a game of hours. */
export const usualValue = (option: OptionSpec): OptionValue => option.default ?? valuesOf(option)[0];

/** Every option of a game: what was chosen, if it is still on offer, or else the usual. */
export function optionsFor(game: Game, chosen: Options = {}): Options {
  const valueFor = (option: OptionSpec): OptionValue =>
    valuesOf(option).includes(chosen[option.name]) ? chosen[option.name] : usualValue(option);
  return Object.fromEntries(game.options.map((option) => [option.name, valueFor(option)]));
}

interface OptionProps {
  option: OptionSpec;
  value: OptionValue;
  onChoose: (value: OptionValue) => void;
}

export function OptionField({ option, value, onChoose }: OptionProps): JSX.Element {
  const [values, label] = [[...new Set([...valuesOf(option), value])], t(`option.${option.name}`)];
  if (option.type === "limit") {
    const unlimited = (
      <span>
        {t("home.unlimited")} <small>{t("home.unlimited_note")}</small>
      </span>
    );
    const choices = values.map((one) => ({
      value: one,
      label: one === null ? unlimited : optionText(option.name, one),
    }));
    return <Segments option={option.name} legend={label} choices={choices} chosen={value} onChoose={onChoose} />;
  }
  return (
    <Field label={label}>
      <select
        name={option.name}
        value={`${value}`}
        onChange={({ currentTarget }) => onChoose(values[currentTarget.selectedIndex])}
      >
        {values.map((one) => (
          <option key={`${one}`} value={`${one}`}>
            {optionText(option.name, one)}
          </option>
        ))}
      </select>
    </Field>
  );
}

interface OptionsProps {
  game: Game;
  options: Options;
  onChoose: (options: Options) => void;
}

export function OptionFields({ game, options, onChoose }: OptionsProps): JSX.Element[] {
  return game.options.map((option) => (
    <OptionField
      key={option.name}
      option={option}
      value={options[option.name]}
      onChoose={(value) => onChoose({ ...options, [option.name]: value })}
    />
  ));
}

interface ChoiceProps<Value> {
  name: string;
  label: string;
  values: Value[];
  /** It is offered too if it is not among `values`, as when a program chose it. */
  chosen: Value;
  keyOf: (value: Value) => string;
  textOf: (value: Value) => string;
  onChoose: (value: Value) => void;
}

function Choice<Value>({ name, label, values, chosen, keyOf, textOf, onChoose }: ChoiceProps<Value>): JSX.Element {
  const all = values.map(keyOf).includes(keyOf(chosen)) ? values : [...values, chosen];
  return (
    <Field label={label}>
      <select
        name={name}
        value={keyOf(chosen)}
        onChange={({ currentTarget }) => onChoose(all[currentTarget.selectedIndex])}
      >
        {all.map((one) => (
          <option key={keyOf(one)} value={keyOf(one)}>
            {textOf(one)}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function GameField(props: { games: Game[]; game: Game; onChoose: (game: Game) => void }): JSX.Element {
  return (
    <Choice
      name="game"
      label={t("home.game")}
      values={props.games}
      chosen={props.game}
      keyOf={({ name }) => name}
      textOf={({ name }) => t(`game.${name}`)}
      onChoose={props.onChoose}
    />
  );
}

/** A running clock, as a request takes it. */
export function settingOf(clock: TimeSetting | null): TimeSetting | null {
  return clock && ("days" in clock ? { days: clock.days } : { minutes: clock.minutes, increment: clock.increment });
}

export function clockText(clock: TimeSetting | null): string {
  if (!clock) return t("clock.off");
  return "days" in clock ? t("clock.days", { count: clock.days }) : t("clock.setting", { ...clock });
}

/** The time that each player gets. */
export function ClockField(props: {
  clock?: TimeSetting | null;
  onChoose: (clock: TimeSetting | null) => void;
}): JSX.Element {
  return (
    <Choice
      name="clock"
      label={t("clock.label")}
      values={[null, ...CLOCKS]}
      chosen={props.clock ?? null}
      keyOf={(clock) => (clock ? ("days" in clock ? `${clock.days}d` : `${clock.minutes}+${clock.increment}`) : "")}
      textOf={clockText}
      onChoose={props.onChoose}
    />
  );
}

interface HeadStartProps {
  reader: Reader;
  chosen?: HeadStart | null;
  onChoose: (headStart: HeadStart | null) => void;
}

export function HeadStartField({ reader, chosen, onChoose }: HeadStartProps): JSX.Element {
  const sides = [opposite(nearSide(reader)), nearSide(reader)];
  return (
    <Choice
      name="head_start"
      label={t("head_start.label")}
      values={[null, ...sides.flatMap((side) => HEAD_STARTS.map((seeds) => ({ side, seeds })))]}
      chosen={chosen ?? null}
      keyOf={(one) => (one ? `${one.side}+${one.seeds}` : "")}
      textOf={(one) =>
        one ? `${shortened(nameOf(one.side, reader))}: ${optionText("seeds", one.seeds)}` : t("head_start.none")
      }
      onChoose={onChoose}
    />
  );
}
