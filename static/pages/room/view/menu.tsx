// The room's one menu, which lists only what can be done now, and its questions.

import type { JSX } from "preact";
import { isOnDevice } from "../../../kept/device.ts";
import type { ClientMessage } from "../../../net/protocol.d.ts";
import { Button } from "../../../ui/controls.tsx";
import { ConfirmSheet, Sheet } from "../../../ui/sheet.tsx";
import { countText } from "../../../words/story.ts";
import { t } from "../../../words/texts.ts";
import { sayOf } from "../../../words/voice.ts";
import { goToTournament } from "../effects/address.ts";
import { laterKeys, readerOf } from "../state/heard.ts";
import type { GraveAction, KnownRoom, RoomEvent } from "../state/room.ts";
import { gameName, type MenuDeed, mayDo, ownsSeat } from "../state/sheets.ts";
import { useRoom } from "./context.ts";

interface Entry {
  action: string;
  label: string;
  run(): void;
}

/** With a warning, the reader is asked first. */
function deedOf(room: KnownRoom, action: MenuDeed): { label: string; command: ClientMessage; warning?: string } {
  const [{ mode, board }, reader] = [room.state, readerOf(room)];
  if (action === "free")
    return { label: t("seat.free"), command: { type: "free_seat" }, warning: t("seat.free.warning") };
  if (action === "delete")
    return { label: t("room.delete"), command: { type: "delete_room" }, warning: t("room.delete.warning") };
  if (action === "resign") {
    const loser = room.seats.length === 1 ? room.seats[0] : (board.turn ?? "south");
    return {
      label: t("action.resign"),
      command: { type: "resign" },
      warning: sayOf("action.resign.warning", loser, reader),
    };
  }
  const label = t(mode === "online" ? `action.${action}.ask` : `action.${action}`);
  const warning = action === "count" ? `${t("action.count.warning")} ${countText(board, reader)}` : undefined;
  return { label, command: { type: "offer", kind: action }, warning };
}

function entriesOf(room: KnownRoom, dispatch: (event: RoomEvent) => void): Entry[][] {
  const { state, link } = room;
  const isOnline = state.mode === "online";
  const sheet = (action: string, key: string, sheet: Extract<RoomEvent, { type: "open" }>["sheet"]): Entry => ({
    action,
    label: t(key),
    run: () => dispatch({ type: "open", sheet }),
  });
  const command = (action: string, label: string, command: ClientMessage): Entry => ({
    action,
    label,
    run: () => dispatch({ type: "command", command }),
  });
  const deed = (action: MenuDeed): Entry | false => {
    const { label, warning, command: message } = deedOf(room, action);
    const ask = (): void =>
      dispatch({ type: "open", sheet: { kind: "confirm", action: action as GraveAction, game: gameName(state) } });
    return mayDo(room, action) && (warning ? { action, label, run: ask } : command(action, label, message));
  };
  const groups = [
    // Two people at one device need no button to agree on a draw.
    [deed("takeback"), isOnline && deed("draw"), deed("count"), deed("resign")],
    [
      Boolean(state.tournament) && {
        action: "tournament",
        label: t("room.tournament"),
        run: () => goToTournament(room),
      },
      sheet("rules", "room.rules", { kind: "rules" }),
      ownsSeat(room) && state.mode === "local" && sheet("rename", "menu.names", { kind: "rename" }),
      ownsSeat(room) && isOnline && state.status !== "waiting"
        ? sheet("game-link", "share.game", { kind: "game-link" })
        : sheet("watch", "share.watch", { kind: "watch" }),
    ],
    ownsSeat(room) && link === "live"
      ? [
          state.mode !== "local" && sheet("rename", "menu.rename", { kind: "rename" }),
          sheet("carry", "carry.name", { kind: "carry" }),
          ...laterKeys(room).map((key, at) =>
            command(`revoke-${key}`, t("seat.revoke", { number: at + 1 }), { type: "revoke", key }),
          ),
          deed("free"),
          deed("delete"),
        ]
      : [],
  ];
  return groups.map((group) => group.filter((entry) => entry !== false));
}

export function MenuSheet(): JSX.Element {
  const [room, dispatch] = useRoom();
  const [game, views, seat] = entriesOf(room, dispatch);
  const list = (entries: Entry[]): JSX.Element => (
    <div>
      {entries.map(({ action, label, run }) => (
        <Button
          key={action}
          action={action}
          onPress={() => {
            dispatch({ type: "close" });
            run();
          }}
        >
          {label}
        </Button>
      ))}
    </div>
  );
  return (
    <Sheet
      look="menu"
      heading={t("menu.heading")}
      content={[...game, ...views, ...seat].map(({ action }) => action).join()}
    >
      <div class="entries">
        {list(game)}
        {list(views)}
        {seat.length > 0 && (
          <details>
            <summary data-action="more">{t("menu.more")}</summary>
            {list(seat)}
          </details>
        )}
      </div>
      <p class="quiet kept">
        {isOnDevice(room.kept, room.id) ? t("room.kept_here") : t("room.kept", { count: room.state.keep_days })}
      </p>
    </Sheet>
  );
}

export function ConfirmDeed({ action }: { action: GraveAction }): JSX.Element {
  const [room, dispatch] = useRoom();
  const { label, warning = "", command } = deedOf(room, action);
  return <ConfirmSheet label={label} warning={warning} onConfirm={() => dispatch({ type: "command", command })} />;
}
