import type { JSX } from "preact";
import { SIDES } from "../../../board/position.ts";
import { isOnDevice } from "../../../kept/device.ts";
import { keep } from "../../../kept/keeper.ts";
import type { Side } from "../../../net/protocol.d.ts";
import { Button, Form } from "../../../ui/controls.tsx";
import { followGameList } from "../../../ui/game-list.ts";
import { Handover } from "../../../ui/handover.tsx";
import { LearnLinks } from "../../../ui/links.tsx";
import { NameField, tidyLine } from "../../../ui/name-field.tsx";
import { QrCode, ShareLink } from "../../../ui/share.tsx";
import { Sheet } from "../../../ui/sheet.tsx";
import { sheetsWith } from "../../../ui/shell-sheets.tsx";
import { Snippet } from "../../../ui/snippet.tsx";
import { t } from "../../../words/texts.ts";
import { nameOf } from "../../../words/voice.ts";
import type { RoomStore } from "../effects/link.ts";
import { askableSeats, readerOf } from "../state/heard.ts";
import type { RoomSheet } from "../state/room.ts";
import { isSharing } from "../state/sheets.ts";
import { ChatPanel } from "./chat.tsx";
import { useRoom } from "./context.ts";
import type { LateViews } from "./late.ts";
import { ConfirmDeed, MenuSheet } from "./menu.tsx";
import { messageOf } from "./passing-on.ts";
import { PictureSheet } from "./picture.tsx";
import { changesText, RematchSheet } from "./rematch.tsx";
import { ResultCard } from "./result.tsx";
import { Terms } from "./terms.tsx";

function RenameSheet(): JSX.Element {
  const [{ seats, state }, dispatch] = useRoom();
  const isShared = seats.length > 1;
  const save = (typed: (name: string) => string): void => {
    const names = Object.fromEntries(seats.map((side) => [side, tidyLine(typed(isShared ? side : "name"))]));
    if (!isShared) keep("setting", "name", names[seats[0]]);
    dispatch({ type: "rename", names });
    dispatch({ type: "close" });
  };
  return (
    <Sheet look="rename" heading={t(isShared ? "menu.names" : "menu.rename")}>
      <Form onSubmit={save}>
        {seats.map((side) => (
          <NameField
            key={side}
            name={isShared ? side : "name"}
            label={t(isShared ? `name.${side}` : "room.name")}
            value={state.names[side] ?? ""}
          />
        ))}
        <Button type="submit" look="primary">
          {t("menu.save")}
        </Button>
      </Form>
    </Sheet>
  );
}

/** For someone who came by the players' link and found both seats taken, perhaps one by their own other browser. */
function LostSeatSheet(): JSX.Element {
  const [room, dispatch] = useRoom();
  const askable = askableSeats(room);
  const { names, maker } = room.state;
  // A player's own page never says which of them is south.
  const label = (side: Side): string =>
    names[side]
      ? t("seat.mine", { name: nameOf(side, readerOf(room)) })
      : t(side === maker ? "seat.maker" : "seat.guest");
  return (
    <Sheet look="lost-seat" heading={t("seat.lost")}>
      <p>{t("seat.lost.how")}</p>
      {SIDES.map((side) => (
        <Button
          key={side}
          data-ask={side}
          disabled={!askable.includes(side)}
          onPress={() => {
            dispatch({ type: "close" });
            dispatch({ type: "ask_for_seat", side });
          }}
        >
          {label(side)}
        </Button>
      ))}
      {askable.length < SIDES.length && <p class="quiet">{t("seat.in_use")}</p>}
    </Sheet>
  );
}

function RoomSheetView({ sheet }: { sheet: RoomSheet }): JSX.Element {
  const [room, dispatch] = useRoom();
  const { game, watch_id } = room.state;
  if (isSharing(room) && isOnDevice(room.kept, room.id)) {
    return (
      <Sheet look="game-link" heading={t(sheet.kind === "watch" ? "share.watch" : "share.send")}>
        <Handover />
      </Sheet>
    );
  }
  switch (sheet.kind) {
    case "menu":
      return <MenuSheet />;
    case "confirm":
      return <ConfirmDeed action={sheet.action} />;
    case "rename":
      return <RenameSheet />;
    case "rematch":
      return <RematchSheet draft={sheet} />;
    case "picture":
      return <PictureSheet />;
    case "lost-seat":
      return <LostSeatSheet />;
    case "rules":
      return (
        <Sheet look="how" heading={t("room.rules")}>
          <p>{t(`game.${game}.rules`)}</p>
          <Terms />
          <LearnLinks game={game} />
        </Sheet>
      );
    case "scan":
      return (
        <Sheet look="scan" heading={t("share.scan_to_play")}>
          <QrCode path={`r/${room.id}`} />
        </Sheet>
      );
    case "game-link":
      return (
        <Sheet look="game-link" heading={t("share.game")}>
          <ShareLink kind="game" path={`r/${room.id}`} />
          <Button
            action="watch"
            icon="eye"
            onPress={() => dispatch({ type: "open", sheet: { kind: "watch" }, instead: true })}
          >
            {t("share.watch")}
          </Button>
        </Sheet>
      );
    case "watch":
      return (
        <Sheet look="watch" heading={t("share.watch")}>
          <QrCode path={`r/${watch_id}`} />
          <div class="words">
            <p>{t("share.watch_note")}</p>
            <ShareLink kind="watch" path={`r/${watch_id}`} />
            <Snippet watchId={watch_id} game={game} />
          </div>
        </Sheet>
      );
    case "tell":
    case "share-result": {
      const { path, text } = messageOf(room, sheet.kind);
      return (
        <Sheet look="game-link" heading={t(sheet.kind === "tell" ? "tell.button" : "share.send")}>
          <p>{text}</p>
          <ShareLink kind="game" path={path} sentence={text} />
        </Sheet>
      );
    }
  }
}

const sheets = sheetsWith(RoomSheetView);

export const SHEETS: typeof sheets = {
  ...sheets,
  follow(store, sharedRoom) {
    sheets.follow(store, sharedRoom);
    followGameList(store as unknown as RoomStore, "rematch");
  },
};

export const VIEWS: LateViews = { ChatPanel, ResultCard, changesText };
