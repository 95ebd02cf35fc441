// The ways on from an analysis.

import type { JSX } from "preact";
import { listOf } from "../../../kept/entries.ts";
import { recordUrl } from "../../../net/room.ts";
import { siteUrl } from "../../../net/site.ts";
import { goTo } from "../../../ui/back.ts";
import { Button } from "../../../ui/controls.tsx";
import { t } from "../../../words/texts.ts";
import { setupLink } from "../state/editor.ts";
import { useAnalysis, useStudy } from "./context.ts";

/** To the reader's seat, if they have one there. */
export function RoomLink({ watchId }: { watchId: string }): JSX.Element {
  const [{ kept }] = useStudy();
  const own = listOf(kept, "seat").find(({ value }) => value.watch_id === watchId);
  return (
    <a class="button" href={siteUrl(`r/${own?.id ?? watchId}`)}>
      {t("study.to_room")}
    </a>
  );
}

export function Ways(): JSX.Element {
  const [{ screen: analysis }, dispatch] = useAnalysis();
  const { room, shown } = analysis;
  const open = (kind: "play" | "record") => (): void => dispatch({ type: "open", sheet: { kind }, instead: true });
  const edit = (): void => {
    dispatch({ type: "close_all" });
    goTo(`study${setupLink(analysis)}`);
  };
  return (
    <div class="ways">
      <Button look="primary" action="play-from-here" disabled={!shown?.board.turn} onPress={open("play")}>
        {t("study.play")}
      </Button>
      {room && <RoomLink watchId={room.id} />}
      <Button action="edit" onPress={edit}>
        {t("study.setup")}
      </Button>
      <Button action="record" onPress={open("record")}>
        {t("study.record")}
      </Button>
      {room && (
        <a class="button" download="" href={recordUrl(room.id, room.number)}>
          {t("moves.download")}
        </a>
      )}
    </div>
  );
}
