// The controls for a game's options and its clock.

import type { JSX } from "preact";
import type { Game, OptionSpec, OptionValue, TimeSetting } from "../net/protocol.d.ts";
import { optionText, t } from "../words/texts.ts";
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
];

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

const clockName = (clock: TimeSetting | null | undefined): string =>
  clock ? `${clock.minutes}+${clock.increment}` : "";

/** The time that each player gets. */
export function ClockField({
  clock,
  onChoose,
}: {
  clock: TimeSetting | null | undefined;
  onChoose: (clock: TimeSetting | null) => void;
}): JSX.Element {
  return (
    <Field label={t("clock.label")}>
      <select
        name="clock"
        value={clockName(clock)}
        onChange={({ currentTarget }) => onChoose(CLOCKS[currentTarget.selectedIndex - 1] ?? null)}
      >
        <option value="">{t("clock.off")}</option>
        {CLOCKS.map((one) => (
          <option key={clockName(one)} value={clockName(one)}>
            {t("clock.setting", { ...one })}
          </option>
        ))}
      </select>
    </Field>
  );
}
