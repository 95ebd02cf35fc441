import type { JSX } from "preact";
import { find } from "../../../kept/entries.ts";
import { siteUrl } from "../../../net/site.ts";
import { usePage } from "../../../ui/context.ts";
import { Button, flag } from "../../../ui/controls.tsx";
import { errorText, t } from "../../../words/texts.ts";
import { isCrowdedOut } from "../state/heard.ts";
import { hasLooks } from "../state/past.ts";
import { isKnown, type Room, type RoomEvent } from "../state/room.ts";
import { Bar } from "./bar.tsx";
import { useRoom } from "./context.ts";
import { late } from "./late.ts";
import { Lobby } from "./lobby.tsx";
import { MovesPanel } from "./moves.tsx";
import { Plate } from "./plates.tsx";
import { Status } from "./status.tsx";
import { Table } from "./table.tsx";

function Screen(): JSX.Element {
  const [room, dispatch] = useRoom();
  const { shown, link, replay, seats } = room;
  const isWaiting = shown.status === "waiting";
  return (
    <div
      class="screen"
      data-game={replay?.onShow?.game ?? shown.game}
      data-status={shown.status}
      data-connection={link}
      data-seated={flag(seats.length)}
      data-replaying={flag(replay)}
    >
      <Status />
      {isWaiting && <Lobby />}
      {!isWaiting && <Plate place="far" />}
      {late.ResultCard && <late.ResultCard />}
      <Table />
      {!isWaiting && <Plate place="near" />}
      <Bar />
      <div class="side">
        <MovesPanel />
        {late.ChatPanel && <late.ChatPanel />}
      </div>
      {isCrowdedOut(room) && !room.seatCode && !room.sitting && (
        <div class="full">
          <p class="quiet">{t("room.full")}</p>
          <Button action="my-seat" onPress={() => dispatch({ type: "open", sheet: { kind: "lost-seat" } })}>
            {t("seat.lost")}
          </Button>
        </div>
      )}
    </div>
  );
}

export function RoomView(): JSX.Element {
  const [room] = usePage<Room, RoomEvent>();
  if (room.link === "gone") {
    const mode = find(room.kept, "seat", room.id)?.mode ?? "online";
    const wasAlone = find(room.kept, "device", room.id) || mode !== "online";
    return (
      <section class="gone">
        <div class="empty-pit" />
        <h1>{t(room.isDeleted ? "gone.deleted" : "gone.heading")}</h1>
        {!room.isDeleted && <p class="quiet">{t(wasAlone ? "gone.alone" : "gone.explanation")}</p>}
        <a class="button primary" href={siteUrl("")}>
          {t("room.new_game")}
        </a>
      </section>
    );
  }
  if (isKnown(room) && hasLooks(room, room.shown.game)) return <Screen />;
  return (
    <p class="quiet connecting" role="status">
      {room.problem ? errorText(room.problem) : t("link.connecting")}
    </p>
  );
}
