// The live board. It follows the newest state one move at a time, so that each is seen to be sown.

import { markAt } from "../../../board/marks.ts";
import { endsRound } from "../../../board/pace.ts";
import { applyStep, type Ply, positionOf } from "../../../board/position.ts";
import type { Marks } from "../../../board/view.ts";
import { find } from "../../../kept/entries.ts";
import type { Board, State, Step } from "../../../net/protocol.d.ts";
import { needsExplaining } from "../../../words/story.ts";
import { isOwn } from "../../../words/voice.ts";
import { earlyAfter, outcomeOf } from "./early.ts";
import { isSending, movesOf } from "./heard.ts";
import type { KnownRoom, Room, RoomEvent, Table } from "./room.ts";

/** A viewer who is further behind than this many changes jumps ahead. One turn of Congkak can have dozens. */
const LONGEST_QUEUE = 60;
/** Enough for a player's own move and a reply that has an extra turn. */
const REMEMBERED_PLIES = 3;

export function sowingOf({ early, queue }: Room): Ply | null {
  if (early) return early.isSown ? null : early.ply;
  return queue[0]?.ply ?? null;
}

/** Whether the live board is on show, and still. */
export const isAtRest = (room: Room): boolean => !sowingOf(room) && !room.early && !room.replay;

export const isReadersTurn = (room: Room): boolean => isAtRest(room) && movesOf(room).length > 0;

/** The moves that the words under the board are about. */
export function pliesToRecall({ board_change, ply }: State): { from: number; count: number } {
  const total = board_change === "move" ? ply : 0;
  const count = Math.min(REMEMBERED_PLIES, total);
  return { from: total - count, count };
}

/** The round that has just ended: its last board and the next one's first. A player reads it until they play on. */
export function roundBreak(room: KnownRoom): { ended: Board; next: Board } | null {
  const sowing = sowingOf(room);
  const plies = sowing ? [...room.plies, { ...sowing, steps: sowing.steps.slice(0, room.stepCount) }] : room.plies;
  for (const { from, board, steps, move } of plies.slice(-REMEMBERED_PLIES).reverse()) {
    const [last, ended] = [steps.findIndex(endsRound), positionOf(from)];
    for (const step of steps.slice(0, last + 1)) applyStep(ended, step);
    if (last >= 0) return room.state.status === "playing" ? { ended, next: board } : null;
    if (!move || room.seats.length !== 1 || isOwn(move.side, room)) break;
  }
  return null;
}

export function marksOf(room: KnownRoom): Marks {
  const { shown, state, pending, claim, hint, queue, tip, plies, early } = room;
  const moves = isAtRest(room) ? movesOf(room) : [];
  const side = state.board.turn ?? "south";
  // For a claim every open pit answers a tap, so that none is given away.
  const open = state.board.pits[side].map((_, pit) => ({ side, pit })).filter((place) => !markAt(state.board, place));
  const isFirstTurn = shown.ply < 2 || (shown.ply === plies.length && plies.every(({ move }) => move?.side !== side));
  return {
    playable: claim
      ? open
      : moves.map((move, at) => ({
          ...move,
          landing: state.landings[at],
          ply: outcomeOf(room, { type: "move", pit: move.pit }),
        })),
    isPicking: claim !== null,
    last: early?.ply.move ?? (queue[0]?.state ?? shown).last_move,
    sending: isSending(room) && pending && "pit" in pending ? { side, pit: pending.pit } : null,
    // A four is left for the player to find.
    best: hint?.move?.kind === "sow" ? hint.move : null,
    hasArrows: moves.length > 0 && (isFirstTurn || tip === "start"),
  };
}

/** The rules that a move has just used, by the names of their tips. */
function rulesUsedIn(steps: Step[]): string[] {
  const names = steps.map((step) =>
    step.type === "note" ? step.kind : step.type === "mark" ? `${step.mark}` : step.type,
  );
  return steps.filter(({ type }) => type === "lift").length > 1 ? [...names, "relay"] : names;
}

/** `ply` is a move that the reader has just seen. A tip can hide the captions, so it gives way to what they must tell. */
function nextTip(room: Room, ply: Ply | null): string | null {
  const { shown, seats, tipNames, tip } = room;
  if (shown?.status !== "playing" || seats.length === 0) return null;
  const seen = find(room.kept, "tips", "seen") ?? [];
  const unseen = tipNames
    .filter((name) => name.startsWith(`${shown.game}.`) && !seen.includes(name))
    .map((name) => name.split(".")[1]);
  const isTurn = isReadersTurn(room);
  if (ply?.steps.some(endsRound)) return null;
  if (tip === "start" || unseen.includes("start")) return tip ?? (isTurn ? "start" : null);
  const used = [...rulesUsedIn(ply?.steps ?? []), ...(isTurn && shown.claimable.length > 0 ? ["four"] : [])];
  if (tip && !ply) return tip;
  return unseen.find((name) => used.includes(name)) ?? (ply && needsExplaining(ply) ? null : tip);
}

/** Puts the first of the queue on the board. */
function arrive(room: Room): Room {
  const [{ state, ply, isLive }, ...queue] = room.queue;
  const isSameBoard = state.turn_id === room.shown?.turn_id;
  const plies = isSameBoard ? room.plies : ply?.move ? [...room.plies, ply].slice(-REMEMBERED_PLIES) : [];
  const arrived = { ...room, shown: state, queue, plies, stepCount: 0, sawItHappen: isLive && room.isVisible };
  return { ...arrived, tip: nextTip(arrived, ply) };
}

/** Once the reader's move is both sown and stored, the state that it led to goes on the board with no second sowing. */
function settleEarly(room: Room, early: Table["early"]): Room {
  const at = early?.isSown ? room.queue.findIndex(({ state }) => state.turn_id !== early.act.turn_id) : -1;
  if (!early || at < 0) return { ...room, early, stepCount: early || !room.early ? room.stepCount : 0 };
  const [stored, ...rest] = room.queue.slice(at);
  // After a lost connection, a welcome tells of it without its steps.
  return arrive({ ...room, early: null, queue: [{ ...stored, ply: stored.ply ?? early.ply, isLive: true }, ...rest] });
}

function enqueue(room: Room, event: RoomEvent, before: State | null): Table["queue"] {
  const { state, queue } = room;
  if (!state || state === before) return queue;
  const isLive = event.type === "update" && state.version - 1 === before?.version;
  const isMove = isLive && state.turn_id !== before.turn_id && ["move", "count"].includes(`${state.board_change}`);
  const { move, steps = [], capture_reason, written } = isMove ? event : {};
  // The server leaves out the steps for a reader who has fallen behind.
  const hasSteps = isMove && steps.length > 0;
  const ply = hasSteps ? { from: before.board, board: state.board, move, steps, capture_reason, written } : null;
  return [...queue, { state, ply, isLive }];
}

function changes(room: Room, event: RoomEvent): Partial<Table> {
  const { shown, plies, claim } = room;
  switch (event.type) {
    case "step":
      return { stepCount: event.count };
    case "looks":
      return { tipNames: event.tipNames };
    case "outcomes":
      return { outcomes: event.outcomes };
    case "recalled":
      return event.turnId === shown?.turn_id ? { plies: event.plies } : {};
    case "sow_again": {
      const isFree = shown && plies.length > 0 && isAtRest(room) && !room.pending && !claim;
      return isFree ? { queue: [{ state: shown, ply: plies[plies.length - 1], isLive: false }] } : {};
    }
    case "claim":
      return { claim: event.claim, hint: null };
    case "hint":
      return { hint: event.hint };
    case "act":
    case "tip_read":
      return { tip: null };
    default:
      return {};
  }
}

/** `before` is the newest state before the event. */
export function reduceTable(heard: Room, event: RoomEvent, before: State | null): Room {
  let room = { ...heard, queue: enqueue(heard, event, before), ...changes(heard, event) };
  if (event.type === "sown" && !room.early && room.queue.length > 0) room = arrive(room);
  room = settleEarly(room, earlyAfter(room, event));
  const jumps =
    (event.type === "sown" && event.wasSkipped) || room.replay !== null || room.queue.length > LONGEST_QUEUE;
  while (!room.early && room.queue.length > 0 && (jumps || !room.queue[0].ply)) room = arrive(room);
  const isSameTurn = isReadersTurn(room) && room.state?.turn_id === before?.turn_id;
  return {
    ...room,
    claim: isSameTurn ? room.claim : null,
    hint: room.hint?.turnId === room.state?.turn_id ? room.hint : null,
  };
}
