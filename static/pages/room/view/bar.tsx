// The bar under the board.

import type { JSX } from "preact";
import { Steps } from "../../../moves/steps.tsx";
import { Button, flag, Tool } from "../../../ui/controls.tsx";
import { Icon } from "../../../ui/icons.tsx";
import { useShield } from "../../../ui/taps.ts";
import { t } from "../../../words/texts.ts";
import { canSit, waitsForAbsent } from "../state/heard.ts";
import {
  hasPanel,
  hasResult,
  isOffered,
  offerName,
  type Panel,
  promptOf,
  resultName,
  showsResult,
  unreadChat,
} from "../state/looks.ts";
import { isListBehind, lineOf } from "../state/past.ts";
import type { KnownRoom } from "../state/room.ts";
import { isReadersTurn } from "../state/table.ts";
import { useRoom } from "./context.ts";
import { tellThem } from "./passing-on.ts";

/** How many are watching, and whether the reader is one of them. */
function Audience(): JSX.Element | null {
  const [room] = useRoom();
  const [count, isWatching] = [room.presence.watchers, room.seats.length === 0];
  if (room.link !== "live" || room.replay || room.sitting || canSit(room) || (count === 0 && !isWatching)) return null;
  const others = count > 1 ? t("presence.you_and_others", { count: count - 1 }) : t("presence.you_watch");
  // A player's bar has little room, and shows only the number.
  return (
    <p class="audience" data-watchers={count}>
      <Icon name="eye" />
      {!isWatching && <b aria-hidden="true">{count}</b>}
      <span class={isWatching ? "" : "unseen"}>{isWatching ? others : t("presence.watchers", { count })}</span>
    </p>
  );
}

/** The hint, and the moves that are not a sowing. Those that stay between turns keep their place and the focus. */
function MoveControls(): JSX.Element {
  const [room, dispatch] = useRoom();
  const { shown, hint, claim } = room;
  const [isPlaying, isTurn] = [shown.status === "playing" && room.seats.length > 0, isReadersTurn(room)];
  const canSwap = isTurn && shown.swappable;
  // A double tap on the claim would turn it on and off, and the next tap would sow the four.
  const controls = useShield<HTMLDivElement>(claim ? "claim" : canSwap);
  return (
    <div class="table-controls" ref={controls}>
      {isPlaying && shown.mode === "local" && shown.ply < 2 && !shown.names.south && !shown.names.north && (
        <Button action="names" onPress={() => dispatch({ type: "open", sheet: { kind: "rename" } })}>
          {t("names.ask")}
        </Button>
      )}
      {isPlaying && shown.mode !== "online" && (
        <Button
          action="hint"
          isIdle={!isTurn || claim !== null || Boolean(hint && !hint.problem)}
          onPress={() => dispatch({ type: "hint", hint: { turnId: shown.turn_id } })}
        >
          {t("hint.ask")}
        </Button>
      )}
      {canSwap && (
        <Button action="swap" onPress={() => dispatch({ type: "act", act: { type: "swap" } })}>
          {t("swap.button")}
        </Button>
      )}
      {isPlaying && shown.has_claims && (
        <Button
          action="claim"
          isIdle={!isTurn}
          onPress={() => dispatch({ type: "claim", claim: claim ? null : { wrong: null } })}
        >
          {t(claim ? "claim.cancel" : "claim.button")}
        </Button>
      )}
    </div>
  );
}

function ReplayControls({ replay: { left, cursor } }: { replay: NonNullable<KnownRoom["replay"]> }): JSX.Element {
  const [room, dispatch] = useRoom();
  const { shown, list } = room;
  const newer = lineOf(left) === lineOf(shown) ? shown.ply - left.ply : 0;
  const hasChanged = shown.turn_id !== left.turn_id;
  return (
    <div class="replay-bar">
      {list && cursor <= list.tree.length && (
        <Steps
          tree={list.tree}
          cursor={cursor}
          ways={["back", "forward"]}
          onGo={(id, sows) => isListBehind(room) || dispatch({ type: "look_at", cursor: id, sows })}
        />
      )}
      <Button look={hasChanged ? "primary" : ""} action="live" onPress={() => dispatch({ type: "back_to_live" })}>
        {newer > 0 ? t("moves.newer", { count: newer }) : t(hasChanged ? "moves.changed" : "moves.live")}
      </Button>
    </div>
  );
}

function PanelTool({ panel }: { panel: Panel }): JSX.Element | null {
  const [room, dispatch] = useRoom();
  const [isOpen, count] = [room.panel === panel, panel === "chat" ? unreadChat(room).length : 0];
  const tool = useShield<HTMLSpanElement>(isOpen);
  if (room.isWide || !hasPanel(room, panel)) return null;
  return (
    <span ref={tool}>
      <Tool
        action={panel}
        icon={panel === "moves" ? "list" : "chat"}
        label={count > 0 ? t("chat.unread", { count }) : t(`${panel}.heading`)}
        aria-expanded={isOpen}
        data-unread={flag(count)}
        onPress={() => dispatch({ type: "panel", panel: isOpen ? null : panel })}
      />
    </span>
  );
}

export function Bar(): JSX.Element {
  const [room, dispatch] = useRoom();
  const { shown, state, replay } = room;
  return (
    <div class="bar">
      <Audience />
      {waitsForAbsent(room) && shown.status === "playing" && !replay && promptOf(room) !== "alerts" && (
        <Button look="tell" action="tell" onPress={() => tellThem(room, dispatch)}>
          {t("tell.button")}
        </Button>
      )}
      {replay ? <ReplayControls replay={replay} /> : <MoveControls />}
      {isOffered(room) && room.putAway.includes(offerName(state)) && !replay && (
        <Button look="primary" action="offer" onPress={() => dispatch({ type: "bring_back", name: offerName(state) })}>
          {t("offer.show")}
        </Button>
      )}
      {hasResult(room) && !showsResult(room) && (
        <Button action="result" onPress={() => dispatch({ type: "bring_back", name: resultName(shown) })}>
          {t("ended.heading")}
        </Button>
      )}
      {shown.status !== "waiting" && (
        <div class="tools">
          <PanelTool panel="moves" />
          {!replay && <PanelTool panel="chat" />}
          {!replay && (
            <Tool
              action="menu"
              icon="menu"
              label={t("menu.heading")}
              onPress={() => dispatch({ type: "open", sheet: { kind: "menu" } })}
            />
          )}
        </div>
      )}
    </div>
  );
}
