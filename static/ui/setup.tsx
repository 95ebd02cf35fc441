// A game's options, and then the buttons that start it. What is chosen is kept, and is always in view.

import type { JSX } from "preact";
import { find } from "../kept/entries.ts";
import { changeSetup } from "../kept/ladder.ts";
import type { Game, OptionSpec } from "../net/protocol.d.ts";
import { optionText, t } from "../words/texts.ts";
import { type Reader, sayOf } from "../words/voice.ts";
import { useShell } from "./context.ts";
import { Segments } from "./controls.tsx";
import { LearnLinks } from "./links.tsx";
import { Modes } from "./modes.tsx";
import { OwnNameField } from "./name-field.tsx";
import { ClockField, clockText, HeadStartField, OptionField, optionsFor, usualValue } from "./options.tsx";
import { Sheet } from "./sheet.tsx";

/** With `either`, the server chooses. */
const FIRSTS = ["south", "north", "either"] as const;

export function SetupForm({ game }: { game: Game }): JSX.Element {
  const [{ kept }] = useShell();
  const reader: Reader = { game: game.name, seats: ["south"] };
  const { clock, first, head_start, ...setup } = find(kept, "setup", game.name) ?? {};
  const options = optionsFor(game, setup.options);
  const field = (option: OptionSpec): JSX.Element => (
    <OptionField
      key={option.name}
      option={option}
      value={options[option.name]}
      onChoose={(value) => changeSetup(game.name, { options: { ...setup.options, [option.name]: value } })}
    />
  );
  // A limit decides how long the game takes, which nobody should find out by surprise.
  const folded = game.options.filter(({ type }) => type !== "limit");
  const unusual = [
    first && t(`first.${first}.told`),
    ...folded.map(
      (option) =>
        options[option.name] !== usualValue(option) &&
        `${t(`option.${option.name}`)}: ${optionText(option.name, options[option.name])}`,
    ),
    clock && clockText(clock),
    head_start && sayOf("rule.head_start", head_start.side, reader, { count: head_start.seeds }),
  ].filter(Boolean);
  return (
    <>
      {game.options.filter(({ type }) => type === "limit").map(field)}
      <div class="more">
        <details>
          <summary>{t("home.options")}</summary>
          <div class="folded">
            <Segments<(typeof FIRSTS)[number]>
              option="first"
              legend={t("first.label")}
              choices={FIRSTS.map((value) => ({ value, label: t(`first.${value}`) }))}
              chosen={first ?? "either"}
              onChoose={(value) => changeSetup(game.name, { first: value === "either" ? undefined : value })}
            />
            {folded.map(field)}
            <ClockField clock={clock} onChoose={(chosen) => changeSetup(game.name, { clock: chosen })} />
            <HeadStartField
              reader={reader}
              chosen={head_start}
              onChoose={(chosen) => changeSetup(game.name, { head_start: chosen })}
            />
            <OwnNameField />
          </div>
        </details>
        <LearnLinks game={game.name} />
        {unusual.length > 0 && <p class="chosen">{unusual.join(" · ")}</p>}
      </div>
      <Modes room={{ game: game.name, options, clock, first, head_start }} />
    </>
  );
}

export function SetupSheet({ game }: { game: Game }): JSX.Element {
  return (
    <Sheet look="setup" heading={t(`game.${game.name}`)}>
      <p class="quiet about">{t(`game.${game.name}.about`)}</p>
      <SetupForm game={game} />
    </Sheet>
  );
}
