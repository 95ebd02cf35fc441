import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { isOnDevice } from "../../../kept/device.ts";
import { MoveList } from "../../../moves/list.tsx";
import { errorCode } from "../../../net/api.ts";
import { recordUrl, saveRecord } from "../../../net/room.ts";
import { analysisPath, siteUrl } from "../../../net/site.ts";
import { t } from "../../../words/texts.ts";
import { readerOf } from "../state/heard.ts";
import { showsPanel } from "../state/looks.ts";
import { hasLooks, isListBehind, listedGame } from "../state/past.ts";
import { useRoom } from "./context.ts";
import { PanelFrame } from "./panel.tsx";

function Moves(): JSX.Element {
  const [room, dispatch] = useRoom();
  const [{ shown, list, replay, earlierGame }, { game }, reader] = [room, listedGame(room), readerOf(room)];
  const games = Array.from({ length: shown.game_number }, (_, at) => at + 1);
  // Moves that may be out of date are worse than none.
  const hasFailed = room.hasPastFailed && isListBehind(room);
  const tree = list?.game === game && !hasFailed && hasLooks(room, list.tree.start.game) ? list.tree : null;
  const current = Math.min(replay?.cursor ?? Infinity, tree?.length ?? 0);
  // Hundreds of buttons must not be made again at each step of a sowing.
  const moves = useMemo(
    () =>
      tree && (
        <MoveList
          tree={tree}
          current={current}
          reader={{ ...reader, game: tree.start.game }}
          onPick={(cursor) => dispatch({ type: "look_at", cursor, sows: cursor > 0 })}
        />
      ),
    [tree, current, JSON.stringify(reader), room.language],
  );
  // While two people play, neither is offered the engine for that game.
  const canAnalyse = shown.mode !== "online" || shown.status === "finished" || earlierGame !== null;
  const download = (click: Event): void => {
    if (!isOnDevice(room.kept, room.id)) return;
    click.preventDefault();
    saveRecord(room.id, game).catch((error) => dispatch({ type: "problem", code: errorCode(error) }));
  };
  return (
    <PanelFrame panel="moves">
      {games.length > 1 && (
        <select
          aria-label={t("moves.games")}
          value={game}
          onChange={({ currentTarget }) => dispatch({ type: "choose_game", game: Number(currentTarget.value) })}
        >
          {games.map((number) => (
            <option key={number} value={number}>
              {t("moves.game", { number })}
            </option>
          ))}
        </select>
      )}
      {moves ?? (
        <p class="move-list quiet" role="status">
          {hasFailed && t("moves.failed")}
        </p>
      )}
      <footer>
        {canAnalyse && (
          <a
            class="button plain"
            data-action="analyse"
            href={siteUrl(analysisPath(shown.watch_id, game, replay ? current : undefined))}
          >
            {t("moves.analyse")}
          </a>
        )}
        <a class="button plain" download="" href={recordUrl(shown.watch_id, game)} onClick={download}>
          {t("moves.download")}
        </a>
      </footer>
    </PanelFrame>
  );
}

export function MovesPanel(): JSX.Element | null {
  const [room] = useRoom();
  return showsPanel(room, "moves") ? <Moves /> : null;
}
