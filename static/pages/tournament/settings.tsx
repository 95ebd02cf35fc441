// What is chosen for a new tournament, or changed for the next of a season.

import type { ComponentChildren, JSX } from "preact";
import type { Game, TimeSetting } from "../../net/protocol.d.ts";
import { Form } from "../../ui/controls.tsx";
import { NameField } from "../../ui/name-field.tsx";
import { ClockField, GameField, OptionFields, type Options, optionsFor } from "../../ui/options.tsx";
import { t } from "../../words/texts.ts";

export interface Settings {
  game: string;
  options: Options;
  clock: TimeSetting | null;
  chat: boolean;
}

interface Props {
  games: Game[];
  name: string;
  settings: Settings;
  onChoose: (settings: Settings) => void;
  onSubmit: (settings: Settings & { name: string }) => void;
  /** The button that submits it. */
  children: ComponentChildren;
}

export function SettingsForm({ games, name, settings, onChoose, onSubmit, children }: Props): JSX.Element {
  const game = games.find(({ name }) => name === settings.game) ?? games[0];
  const options = { ...optionsFor(game), ...settings.options };
  const chosen = { ...settings, game: game.name, options };
  const choose = (change: Partial<Settings>): void => onChoose({ ...chosen, ...change });
  return (
    <Form onSubmit={(typed) => onSubmit({ ...chosen, name: typed("name") })}>
      <NameField label={t("tournament.name")} value={name} />
      <GameField games={games} game={game} onChoose={({ name }) => choose({ game: name, options: {} })} />
      <ClockField clock={settings.clock} onChoose={(clock) => choose({ clock })} />
      <details>
        <summary>{t("home.options")}</summary>
        <div class="folded">
          <OptionFields game={game} options={options} onChoose={(options) => choose({ options })} />
          <label class="check">
            <input
              type="checkbox"
              name="chat"
              checked={settings.chat}
              onChange={() => choose({ chat: !settings.chat })}
            />
            {t("tournament.chat")}
          </label>
        </div>
      </details>
      {children}
    </Form>
  );
}
