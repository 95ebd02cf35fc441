// The sheets in which the organiser changes a player or a result, and the questions before what cannot be undone.

import type { ComponentChildren, JSX } from "preact";
import { newToken } from "../../../kept/seats.ts";
import type { Pairing, SeasonPlayer, Winner } from "../../../net/protocol.d.ts";
import { Button, Form, Problem } from "../../../ui/controls.tsx";
import { NameField } from "../../../ui/name-field.tsx";
import { ConfirmSheet, Sheet } from "../../../ui/sheet.tsx";
import { t } from "../../../words/texts.ts";
import { hasRoundsLeft } from "../state/sheets.ts";
import { type Deed, gameAt, type KnownTournament, mayReturn, memberOf, playerOf } from "../state/tournament.ts";
import { useTournament } from "./context.ts";
import { nameOf, problemText } from "./words.ts";

type Ruling = Deed & { type: "result" | "count" };

/** It stays open until what was asked in it has worked, and otherwise says why not. */
export function AskingSheet({ heading, children }: { heading: string; children: ComponentChildren }): JSX.Element {
  const [page] = useTournament();
  return (
    <Sheet look="asking" heading={heading}>
      <div class="entries">{children}</div>
      <Problem text={problemText(page)} />
    </Sheet>
  );
}

export function NameForm({ name = "", deed }: { name?: string; deed: Deed & { type: "add" | "rename" } }): JSX.Element {
  const [, dispatch] = useTournament();
  return (
    <Form onSubmit={(typed) => dispatch({ type: "ask", deed: { ...deed, name: typed("name") } })}>
      <NameField label={t("results.name")} value={name} isRequired />
      <Button type="submit" look="primary" action={deed.type}>
        {t(deed.type === "add" ? "menu.save" : "tournament.rename")}
      </Button>
    </Form>
  );
}

export function PlayerSheet({ player }: { player: number }): JSX.Element {
  const [page, dispatch] = useTournament();
  const [{ name, left_out }, own] = [memberOf(page, player) as SeasonPlayer, playerOf(page, player)];
  const [left, hasSeason, isWaiting] = [!own || own.left, page.state.number > 1, page.state.status === "waiting"];
  const ask = (deed: Deed) => (): void => dispatch({ type: "ask", deed });
  const confirm = (deed: Deed) => (): void =>
    dispatch({ type: "open", sheet: { kind: "confirm", deed }, instead: true });
  const relink = (): void => ask({ type: "relink", player, token: newToken() })();
  // Before the first round they have no game to lose.
  const leaveOut = (isWaiting ? ask : confirm)({ type: "remove", player, from_season: false });
  const remove = confirm({ type: "remove", player, from_season: true });
  return (
    <AskingSheet heading={nameOf(page, player)}>
      {(left ? hasRoundsLeft(page) : mayReturn(page, player)) && (
        <Button action="return" onPress={ask({ type: "return", player })}>
          {t("tournament.return")}
        </Button>
      )}
      {!left && hasSeason && page.state.status !== "finished" && (
        <Button action="leave-out-one" onPress={leaveOut}>
          {t("tournament.leave_out")}
        </Button>
      )}
      <NameForm name={name} deed={{ type: "rename", player, name }} />
      <Button action="relink" onPress={relink}>
        {t(left ? "tournament.bring_back" : "tournament.relink")}
      </Button>
      <p class="quiet">{t("tournament.relink.note")}</p>
      <Button look="grave" action="remove" hidden={(left && !left_out) || page.state.next !== null} onPress={remove}>
        {t(hasSeason ? "tournament.remove_member" : "tournament.remove")}
      </Button>
    </AskingSheet>
  );
}

function rulingText(page: KnownTournament, ruling: Ruling): string {
  if (ruling.type === "count") return t("tournament.count");
  const [{ south, north }, { winner, forfeit }] = [gameAt(page, ruling) as Pairing, ruling];
  if (winner !== "south" && winner !== "north") return t(winner === "draw" ? "ended.drawn" : "tournament.both_absent");
  const [won, lost] = (winner === "south" ? [south, north] : [north, south]).map((player) => nameOf(page, player));
  return forfeit ? t("tournament.absent", { name: lost }) : t("ended.won.they", { name: won });
}

/** Pauses a game, ends it, or corrects its result. */
export function GameSheet({ round, number }: { round: number; number: number }): JSX.Element {
  const [page, dispatch] = useTournament();
  const game = gameAt(page, { round, number }) as Pairing;
  const seen = game.winner ? undefined : page.boards[number];
  // A result can be changed again, but a game that has been ended cannot go on.
  const choose = (deed: Ruling): void =>
    dispatch(game.winner ? { type: "ask", deed } : { type: "open", sheet: { kind: "confirm", deed } });
  const choice = (action: string, ruling: Ruling, isSo?: boolean): JSX.Element => (
    <Button action={action} aria-pressed={game.winner ? isSo : undefined} onPress={() => choose(ruling)}>
      {rulingText(page, ruling)}
    </Button>
  );
  const result = (action: string, winner: Winner, forfeit = false): JSX.Element => {
    const isSo = winner === game.winner && forfeit === (game.outcome === "forfeited") && game.outcome !== "not_played";
    return choice(action, { type: "result", round, number, winner, forfeit, if_playing: !game.winner }, isSo);
  };
  const pause = (): void => dispatch({ type: "ask", deed: { type: "pause", round, number, paused: !seen?.paused } });
  return (
    <AskingSheet heading={`${nameOf(page, game.south)} – ${nameOf(page, game.north)}`}>
      {seen?.clock && (
        <Button action="pause" onPress={pause}>
          {t(seen.paused ? "tournament.resume" : "tournament.pause")}
        </Button>
      )}
      {!game.winner && choice("count", { type: "count", round, number })}
      {result("south", "south")}
      {result("draw", "draw")}
      {result("north", "north")}
      <hr />
      {result("south-absent", "north", true)}
      {result("north-absent", "south", true)}
      {result("nobody", "nobody")}
    </AskingSheet>
  );
}

export function ConfirmDeed({ deed }: { deed: Deed }): JSX.Element {
  const [page, dispatch] = useTournament();
  const name = "player" in deed ? nameOf(page, deed.player) : "";
  const ofSeason =
    deed.type === "remove" && page.state.number > 1 && (deed.from_season ? "remove_member" : "leave_out");
  const key = `tournament.${ofSeason || deed.type}`;
  const { format, status } = page.state;
  const mayAnnul = ["remove", "leave"].includes(deed.type) && format === "round_robin" && status === "playing";
  const [label, warning] =
    deed.type === "result" || deed.type === "count"
      ? [rulingText(page, deed), t("tournament.decide.warning")]
      : [t(key), `${t(`${key}.warning`, { name })}${mayAnnul ? ` ${t("tournament.annuls")}` : ""}`];
  return <ConfirmSheet label={label} warning={warning} onConfirm={() => dispatch({ type: "ask", deed })} />;
}
