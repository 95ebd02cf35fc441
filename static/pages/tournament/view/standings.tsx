import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { gamesOf } from "../../../net/pairings.ts";
import type { RankedPlayer } from "../../../net/protocol.d.ts";
import { Button, flag } from "../../../ui/controls.tsx";
import { t } from "../../../words/texts.ts";
import { isWall, playerOf } from "../state/tournament.ts";
import { useTournament } from "./context.ts";
import { type Named, pointsText, tagOf } from "./words.ts";

/** As many as a projector of 768 lines shows in one column. */
const MOST_ROWS = 32;
/** What a season's headings take of those. */
const HEADING_ROWS = 2;
/** The standings beside the podium have the rest. */
const MOST_ON_A_STEP = 12;

/** Where it must be cut short, what tells it from a like name stays. */
export function Name({ player }: { player?: Named }): JSX.Element {
  return (
    <span class="name">
      <bdi>{player?.name}</bdi>
      {player && tagOf(player)}
    </span>
  );
}

type Figure = "points" | "buchholz" | "seeds";
type Row = Named & { rank: number; left?: boolean; resting?: boolean } & Partial<Record<Figure, number>>;

interface TableProps {
  /** The columns after the names. */
  figures: Figure[];
  isEditable?: boolean;
  isSeason?: boolean;
}

export function Table({ figures, isEditable, isSeason }: TableProps): JSX.Element {
  const [page, dispatch] = useTournament();
  const { state, player: own, language } = page;
  const row = (ranked: Row, at: number): JSX.Element => {
    const { player, rank, left, resting } = ranked;
    // Before the first round, the season's table is also the list of who plays.
    const isOut = isSeason ? state.round === 0 && !playerOf(page, player) : resting;
    const open = (): void => dispatch({ type: "open", sheet: { kind: "player", player } });
    return (
      <tr
        key={player}
        data-player={player}
        data-own={flag(player === own)}
        data-left={flag(left)}
        data-out={flag(isOut)}
      >
        <td>{state.round > 0 || isSeason ? rank : at + 1}</td>
        <th scope="row">
          {isEditable ? (
            <Button look="plain" action={`player-${player}`} aria-haspopup="dialog" onPress={open}>
              <Name player={ranked} />
            </Button>
          ) : (
            <Name player={ranked} />
          )}
          {left && <span class="unseen">{t("tournament.has_left")}</span>}
          {isOut && <small>{t(isSeason ? "tournament.left_out" : "tournament.resting")}</small>}
        </th>
        {figures.map((figure) => (
          <td key={figure}>{pointsText(ranked[figure] ?? 0)}</td>
        ))}
      </tr>
    );
  };
  // Boards change ten times a second, and no row with them.
  const rows = useMemo(
    () => <tbody>{(isSeason ? state.season : state.players).map(row)}</tbody>,
    [state, own, isEditable, language],
  );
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

function Section({
  isSeason,
  columns,
  children,
}: {
  isSeason?: boolean;
  columns: number;
  children?: ComponentChildren;
}): JSX.Element {
  const [{ state, isOrganiser }] = useTournament();
  const rows = Math.ceil((isSeason ? state.season : state.players).length / columns);
  const heading = t(isSeason ? "tournament.season" : "tournament.standings");
  return (
    <section
      class="standings"
      data-season={flag(isSeason)}
      aria-label={heading}
      tabIndex={0}
      style={{ "--columns": `${columns}`, "--rows": `${rows}` }}
    >
      {state.number > 1 && <h2>{heading}</h2>}
      {children}
      <Table figures={state.round > 0 || isSeason ? ["points"] : []} isEditable={isOrganiser} isSeason={isSeason} />
    </section>
  );
}

/** This tournament's, and from its second on the season's. */
export function Standings(): JSX.Element {
  const [page] = useTournament();
  const { state, isOrganiser } = page;
  const [hasSeason, hasOwn] = [state.number > 1, state.number === 1 || state.round > 0];
  const columnsFor = (rows: unknown[]): number => (rows.length + (hasSeason ? HEADING_ROWS : 0) > MOST_ROWS ? 2 : 1);
  // On a projector, a long season's table would hide boards. It is back between the rounds.
  const yieldsToBoards = isWall(page) && columnsFor(state.season) > 1 && gamesOf(state).some(({ winner }) => !winner);
  const advice = isOrganiser && (
    <p class="quiet">{t(hasSeason ? "tournament.tap_a_member" : "tournament.tap_a_name")}</p>
  );
  return (
    <div class="tables">
      {hasOwn && <Section columns={columnsFor(state.players)}>{advice}</Section>}
      {hasSeason && !yieldsToBoards && (
        <Section isSeason columns={columnsFor(state.season)}>
          {!hasOwn && advice}
        </Section>
      )}
    </div>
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
  const isTieBroken = steps
    .flat()
    .some((one) => state.players.some(({ points, rank }) => points === one.points && rank > one.rank));
  return (
    <>
      <ol class="podium" aria-label={t("tournament.podium")}>
        {steps.filter((level) => level.length > 0).map(step)}
      </ol>
      {isTieBroken && <p class="quiet tie-break">{t("tournament.ties")}</p>}
    </>
  );
}
