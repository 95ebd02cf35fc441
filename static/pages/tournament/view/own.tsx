// The reader's own place: a way to join, and then what comes next for them.

import type { JSX } from "preact";
import { playerName } from "../../../kept/settings.ts";
import { dueGame, gamesOfPlayer, isOverFor } from "../../../net/pairings.ts";
import { siteUrl } from "../../../net/site.ts";
import { alertStatus, turnAlertsOn } from "../../../ui/alerts.ts";
import { Button, Form } from "../../../ui/controls.tsx";
import { NameField } from "../../../ui/name-field.tsx";
import { t } from "../../../words/texts.ts";
import { hasAnyoneScored, type KnownTournament, mayReturn, memberOf, playerOf } from "../state/tournament.ts";
import { useTournament } from "./context.ts";
import { nameOf, pointsText } from "./words.ts";

/** A heading, and then any more to say. */
function linesOf(page: KnownTournament): (string | false)[] {
  const { state, player } = page;
  const [own, due, name] = [playerOf(page, player), dueGame(state, player), nameOf(page, player)];
  if (!player) {
    return [
      t(state.joining ? "tournament.invited" : "error.joining_closed"),
      (state.round > 0 || state.number > 1) && t("tournament.lost_link"),
    ];
  }
  if (page.linkedPlayer) return [t("tournament.who"), t("tournament.who.note")];
  if (memberOf(page, player)?.left_out) return [t("tournament.you_are_out"), t("tournament.you_are_out.note")];
  if (mayReturn(page, player)) return [t("tournament.you_rest"), t("tournament.you_rest.note")];
  if (!own || own.left) return [t(page.isRemoved ? "tournament.you_were_removed" : "tournament.you_left")];
  if (state.status === "waiting") return [t("tournament.you_are_in", { name }), t("tournament.wait")];
  const rank = t("tournament.your_rank", { rank: own.rank, of: state.players.length, points: pointsText(own.points) });
  if (state.status === "finished") return [hasAnyoneScored(page) ? rank : t("tournament.over"), name];
  if (due) return [t("tournament.you_play", { name: nameOf(page, due.south === player ? due.north : due.south) })];
  const last = gamesOfPlayer(state, player).pop();
  const bye = last?.north === null && t("tournament.bye", { points: last.counts ? (state.plan.two_games ? 2 : 1) : 0 });
  return [rank, last ? bye : t("tournament.not_paired"), state.round < state.last_round && t("tournament.wait")];
}

export function JoinForm(): JSX.Element {
  const [{ kept }, dispatch] = useTournament();
  return (
    <Form onSubmit={(typed) => dispatch({ type: "ask", deed: { type: "join", name: typed("name") } })}>
      <NameField label={t("tournament.your_name")} value={playerName(kept) ?? ""} isRequired />
      <Button type="submit" look="primary" action="join">
        {t("tournament.join")}
      </Button>
    </Form>
  );
}

function NextStep(): JSX.Element | false {
  const [page, dispatch] = useTournament();
  const { state, player, linkedPlayer } = page;
  if (!player) {
    return (
      state.joining && (
        <>
          <JoinForm />
          <p class="quiet">
            {t(`game.${state.game}.brief`)} <a href={siteUrl(`rules/${state.game}`)}>{t("room.full_rules")}</a>
          </p>
        </>
      )
    );
  }
  if (linkedPlayer) {
    const choice = (action: string, number: number): JSX.Element => (
      <Button action={action} onPress={() => dispatch({ type: "place_chosen", isLinked: number === linkedPlayer })}>
        {nameOf(page, number) || t("tournament.has_left")}
      </Button>
    );
    return (
      <div class="ways">
        {choice("linked-place", linkedPlayer)}
        {choice("kept-place", player)}
      </div>
    );
  }
  const member = memberOf(page, player);
  if (member && (mayReturn(page, player) || (member.left_out && state.joining))) {
    return (
      <Button
        look="primary"
        action="here"
        onPress={() => dispatch({ type: "ask", deed: { type: "join", name: member.name } })}
      >
        {t("tournament.here")}
      </Button>
    );
  }
  if (dueGame(state, player)) {
    return (
      <Button look="primary" action="board" onPress={() => dispatch({ type: "entered", entered: [] })}>
        {t("tournament.go")}
      </Button>
    );
  }
  if (isOverFor(state, player) || !["ask", "off"].includes(alertStatus(page))) return false;
  return (
    <Button action="alerts" icon="bell" onPress={() => turnAlertsOn(dispatch)}>
      {t("tournament.alert")}
    </Button>
  );
}

export function OwnCard(): JSX.Element | null {
  const [page] = useTournament();
  if (!page.player && (page.isOrganiser || page.state.status === "finished")) return null;
  const [heading, ...lines] = linesOf(page);
  return (
    <section class="card own">
      <div role="status">
        <h2>{heading}</h2>
        {lines.map((line) => line && <p key={line}>{line}</p>)}
      </div>
      <NextStep />
    </section>
  );
}
