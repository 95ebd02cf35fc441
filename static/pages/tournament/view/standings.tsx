import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { RankedPlayer } from "../../../net/protocol.d.ts";
import { Button, flag } from "../../../ui/controls.tsx";
import { t } from "../../../words/texts.ts";
import { useTournament } from "./context.ts";
import { pointsText, tagOf } from "./words.ts";

/** As many as a projector of 768 lines shows in one column. */
const MOST_ROWS = 32;
/** The standings beside the podium have the rest. */
const MOST_ON_A_STEP = 12;

/** Where it must be cut short, what tells it from a like name stays. */
export function Name({ player }: { player?: RankedPlayer }): JSX.Element {
  return (
    <span class="name">
      <bdi>{player?.name}</bdi>
      {player && tagOf(player)}
    </span>
  );
}

interface TableProps {
  /** The columns after the names. */
  figures: ("points" | "buchholz" | "seeds")[];
  isEditable?: boolean;
}

export function Table({ figures, isEditable }: TableProps): JSX.Element {
  const [{ state, player: own, language }, dispatch] = useTournament();
  const row = (ranked: RankedPlayer, at: number): JSX.Element => {
    const { player, rank, left } = ranked;
    const open = (): void => dispatch({ type: "open", sheet: { kind: "player", player } });
    return (
      <tr key={player} data-player={player} data-own={flag(player === own)} data-left={flag(left)}>
        <td>{state.round > 0 ? rank : at + 1}</td>
        <th scope="row">
          {isEditable ? (
            <Button look="plain" action={`player-${player}`} aria-haspopup="dialog" onPress={open}>
              <Name player={ranked} />
            </Button>
          ) : (
            <Name player={ranked} />
          )}
          {left && <span class="unseen">{t("tournament.has_left")}</span>}
        </th>
        {figures.map((figure) => (
          <td key={figure}>{pointsText(ranked[figure])}</td>
        ))}
      </tr>
    );
  };
  // Boards change ten times a second, and no row with them.
  const rows = useMemo(() => <tbody>{state.players.map(row)}</tbody>, [state, own, isEditable, language]);
  return (
    <table class="ranks">
      <thead>
        <tr>
          {["rank", "name", ...figures].map((column) => (
            <th key={column} scope="col">
              <span class={column === "rank" ? "unseen" : undefined}>{t(`results.${column}`)}</span>
            </th>
          ))}
        </tr>
      </thead>
      {rows}
    </table>
  );
}

export function Standings(): JSX.Element {
  const [{ state, isOrganiser }] = useTournament();
  const columns = state.players.length > MOST_ROWS ? 2 : 1;
  const style = { "--columns": `${columns}`, "--rows": `${Math.ceil(state.players.length / columns)}` };
  return (
    <section class="standings" aria-label={t("tournament.standings")} tabIndex={0} style={style}>
      {isOrganiser && <p class="quiet">{t("tournament.tap_a_name")}</p>}
      <Table figures={state.round > 0 ? ["points"] : []} isEditable={isOrganiser} />
    </section>
  );
}

/** Those who are level share a step, and whoever has left keeps theirs. */
export function Podium(): JSX.Element {
  const [{ state }] = useTournament();
  const steps = [1, 2, 3].map((place) => state.players.filter(({ rank, annulled }) => rank === place && !annulled));
  const step = (level: RankedPlayer[]): JSX.Element => (
    <li key={level[0].rank} data-place={level[0].rank}>
      <div class="names" data-many={flag(level.length > 4)}>
        {level.slice(0, MOST_ON_A_STEP).map((player) => (
          <Name key={player.player} player={player} />
        ))}
        {level.length > MOST_ON_A_STEP && `+${level.length - MOST_ON_A_STEP}`}
      </div>
      <b>
        {level[0].rank}
        <small>{t("tournament.points", { points: pointsText(level[0].points) })}</small>
      </b>
    </li>
  );
  return (
    <ol class="podium" aria-label={t("tournament.podium")}>
      {steps.filter((level) => level.length > 0).map(step)}
    </ol>
  );
}
