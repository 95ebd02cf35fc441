// Above the board: which game, whose turn, the result.

import type { JSX } from "preact";
import { opposite } from "../../../board/position.ts";
import type { State } from "../../../net/protocol.d.ts";
import { flag } from "../../../ui/controls.tsx";
import { isolated, optionText, t } from "../../../words/texts.ts";
import { isComputer, type Reader, sayOf, winnerText } from "../../../words/voice.ts";
import { canSit, isSending, movesOf, readerOf } from "../state/heard.ts";
import { visitOf } from "../state/missed.ts";
import { isKnown, type KnownRoom, type Room } from "../state/room.ts";
import { sowingOf } from "../state/table.ts";
import { useRoom } from "./context.ts";

/** Private-use characters that hold the names' places in a sentence, so that each can be given its own `<bdi>`. */
const STAND_INS = { south: "\ue000", north: "\ue001" };

export function resultText({ result, board: { stores } }: State, reader: Reader): string {
  const { winner, reason } = result ?? {};
  if (reason === "ruling" || reason === "forfeit" || reason === "unplayed") return winnerText(result, reader);
  if (reason === "draw") return t("result.agreed");
  if (winner && (reason === "resign" || reason === "time")) return sayOf(`result.${reason}`, winner, reader);
  const bySeeds = winner
    ? sayOf("result.win", winner, reader, { won: stores[winner], lost: stores[opposite(winner)] })
    : t("result.draw", { count: stores.south });
  return reason === "count" ? t("result.counted", { result: bySeeds }) : bySeeds;
}

function headlineText(room: KnownRoom): string {
  const { shown, seats, presence } = room;
  const { names, maker, board } = shown;
  const reader = {
    ...readerOf(room),
    names: { south: names.south && STAND_INS.south, north: names.north && STAND_INS.north },
  };
  if (room.sitting) return t("link.connecting");
  if (isSending(room)) return t("status.sending");
  if (sowingOf(room)) return t("status.sowing");
  if (canSit(room) && !visitOf(room).wasUnseated)
    return names[maker] ? t("status.invited_by", { name: STAND_INS[maker] }) : t("status.invited");
  if (shown.status === "waiting") return t("status.waiting");
  if (!board.turn) return resultText(shown, reader);
  // The computer waits while its opponent is away.
  const isOpposed = seats.length > 0 || presence.connected[opposite(board.turn)];
  return isComputer(board.turn, reader) && isOpposed ? t("status.thinking") : sayOf("status.turn", board.turn, reader);
}

/** Words and names by turns. */
function headlineParts(room: KnownRoom): string[] {
  const parts = headlineText(room).split(/\u2068?([\ue000\ue001])\u2069?/);
  return parts.map((part, at) =>
    at % 2 === 0 ? part : (room.shown.names[part === STAND_INS.south ? "south" : "north"] ?? ""),
  );
}

function gameText({ game, status, board: { round }, round_limit: rounds, tournament }: State): string {
  const name = t(`game.${game}`);
  if (tournament?.paused) return t("room.paused");
  if (tournament) {
    const place = t(tournament.game ? "status.tournament_game" : "status.tournament", {
      round: tournament.round,
      game: tournament.game ?? 1,
    });
    return `${place} · ${isolated(tournament.name ?? t("status.tournament_of", { name }))}`;
  }
  if (!round) return name;
  if (status === "waiting" && !rounds) return name;
  if (status === "waiting" || rounds === 1) return `${name} · ${optionText("rounds", rounds)}`;
  return rounds ? t("status.round_of", { name, round, rounds }) : t("status.round", { name, round });
}

export function titleOf(room: Room): string | null {
  if (room.link === "gone") return t(room.isDeleted ? "gone.deleted" : "gone.heading");
  if (!isKnown(room) || sowingOf(room)) return null;
  const status = room.link === "lost" ? t("link.lost") : headlineParts(room).join("");
  // The dot still shows in a tab too narrow for words.
  return (movesOf(room).length > 0 ? "● " : "") + t("room.title", { status, game: t(`game.${room.shown.game}`) });
}

export function Status(): JSX.Element {
  const [room] = useRoom();
  const past = room.replay?.onShow?.game;
  const isSettled = !sowingOf(room) && !room.pending;
  return (
    <div class="status">
      <h1>{past && past !== room.shown.game ? t(`game.${past}`) : gameText(room.shown)}</h1>
      {/* Only settled states are spoken, so that a move is not buried under "Sending" and "Sowing". */}
      <p
        class="headline"
        role="status"
        aria-live={isSettled ? "polite" : "off"}
        data-yours={flag(isSettled && movesOf(room).length > 0)}
      >
        {headlineParts(room).map((part, at) => (at % 2 === 0 ? part : <bdi key={part}>{part}</bdi>))}
      </p>
    </div>
  );
}
