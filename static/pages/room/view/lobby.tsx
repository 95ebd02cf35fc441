// Before play starts: the link for the maker to send, or the guest's Play button.

import type { JSX } from "preact";
import { find } from "../../../kept/entries.ts";
import { keep } from "../../../kept/keeper.ts";
import { siteUrl } from "../../../net/site.ts";
import { alertStatus, turnAlertsOn, willAlert } from "../../../ui/alerts.ts";
import { Button, Form, Tool } from "../../../ui/controls.tsx";
import { NameField, OwnNameField } from "../../../ui/name-field.tsx";
import { QrCode, ShareLink } from "../../../ui/share.tsx";
import { t } from "../../../words/texts.ts";
import { canSit } from "../state/heard.ts";
import { hasNotice, promptOf } from "../state/looks.ts";
import { useRoom } from "./context.ts";
import { Notice, PromptCard } from "./prompt.tsx";
import { Terms } from "./terms.tsx";

/** About leaving: that the game waits, and the offer of an alert, its promise or its refusal. */
function Leaving(): JSX.Element {
  const [room, dispatch] = useRoom();
  const status = alertStatus(room);
  const onPress = (): unknown =>
    status === "install" ? dispatch({ type: "open", sheet: { kind: "install" } }) : turnAlertsOn(dispatch);
  return (
    <div class="alerts" role="status">
      {["ask", "off", "install"].includes(status) && (
        <Button action="alerts" icon="bell" onPress={onPress}>
          {t(status === "install" ? "alerts.install" : "alerts.when_joined")}
        </Button>
      )}
      <p class="quiet">
        {willAlert(room, room.id) && `${t("alerts.on")} `}
        {status === "refused" && find(room.kept, "setting", "alerts") === "on" && `${t("alerts.refused")} `}
        {t("share.stay", { count: room.state.keep_days })}
      </p>
    </div>
  );
}

function Invitation(): JSX.Element {
  const [room, dispatch] = useRoom();
  const [side, path] = [room.seats[0], `r/${room.id}`];
  // Full screen usually means a projector, where anyone could read the link and take the seat.
  const isCovered = room.isFullScreen && !room.isLinkRevealed;
  const rename = (name: string): void => {
    keep("setting", "name", name);
    dispatch({ type: "rename", names: { [side]: name } });
  };
  return (
    <>
      <header>
        <h2>{t("share.invite")}</h2>
        {!isCovered && !room.isWide && (
          <Tool
            action="qr"
            icon="qr"
            label={t("share.qr")}
            onPress={() => dispatch({ type: "open", sheet: { kind: "scan" } })}
          />
        )}
        <Tool
          action="lobby-menu"
          icon="menu"
          label={t("menu.heading")}
          onPress={() => dispatch({ type: "open", sheet: { kind: "menu" } })}
        />
      </header>
      {isCovered ? (
        <Button look="reveal" onPress={() => dispatch({ type: "reveal_link" })}>
          {t("share.reveal")}
        </Button>
      ) : (
        <ShareLink kind="invite" path={path} />
      )}
      {!isCovered && room.isWide && <QrCode path={path} />}
      <Terms />
      <NameField label={t("room.name")} value={room.newNames[side] ?? room.state.names[side] ?? ""} onName={rename} />
      <Leaving />
    </>
  );
}

function Welcome(): JSX.Element {
  const [room, dispatch] = useRoom();
  const { game } = room.state;
  return (
    <>
      <p class="brief">
        {t(`game.${game}.brief`)} <a href={siteUrl(`rules/${game}`)}>{t("room.full_rules")}</a>
      </p>
      <Terms />
      <Form onSubmit={() => dispatch({ type: "sit" })}>
        <OwnNameField />
        <Button type="submit" look="primary sit" action="sit" disabled={room.sitting !== null}>
          {t("room.sit")}
        </Button>
      </Form>
    </>
  );
}

export function Lobby(): JSX.Element {
  const [room] = useRoom();
  const prompt = promptOf(room);
  // Whoever has just been put out of the seat is told so, and not invited to it.
  const role = room.seats.length > 0 ? "maker" : canSit(room) && prompt !== "unseated" ? "guest" : undefined;
  return (
    <section class="card lobby" data-role={role} hidden={!role && !prompt && !hasNotice(room)}>
      <Notice />
      <PromptCard />
      {role === "maker" && <Invitation />}
      {role === "guest" && <Welcome />}
    </section>
  );
}
