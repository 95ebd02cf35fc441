// What the server has said, and what it has yet to answer.

import { opposite, type RowPit, SIDES } from "../../../board/position.ts";
import { isOnDevice } from "../../../kept/device.ts";
import { find, isSameJson } from "../../../kept/entries.ts";
import type { Trial } from "../../../net/connection.ts";
import type { KeyUseCount, Permission, Side, State } from "../../../net/protocol.d.ts";
import type { Reader } from "../../../words/voice.ts";
import { followsFrom } from "./early.ts";
import type { Heard, KnownRoom, Room, RoomEvent } from "./room.ts";

/** As many as the server sends. */
const CHAT_LINES = 50;
/** The same command again within this time is a double tap. */
const REPEAT_MS = 700;
/** A clock that is to wait longer than this is held until further notice. */
const LONGEST_WAIT_MS = 3_600_000;
/** Errors that leave a move on its way. A move never causes the others, and a stale one ends with the newer state. */
const NOT_A_REFUSAL = ["stale_turn", "invalid_chat", "no_typed_chat", "muted", "invalid_name", "no_offer"];

/** The game is the one on the board, which a rematch may be about to change. */
export function readerOf({ state: { strength, maker, names }, shown: { game }, seats }: KnownRoom): Reader {
  return { game, seats, names, computer: strength ? { side: opposite(maker), strength } : null };
}

export const may = ({ state, seats }: Room, permission: Permission): boolean =>
  state?.may[seats[0]]?.includes(permission) ?? false;

/** The pits that this browser may sow now. A move on the last known board is sent once the room answers. */
export function movesOf({ state, seats, pending, link }: Room): RowPit[] {
  const side = state?.board.turn;
  const isOpen = !pending && (link === "live" || link === "connecting");
  return side && seats.includes(side) && isOpen ? state.legal.map((pit) => ({ side, pit })) : [];
}

/** Whether a move is on its way. On this device it is stored too soon for that to be worth showing. */
export const isSending = ({ pending, kept, id, link }: Room): boolean =>
  pending !== null && !(link === "live" && isOnDevice(kept, id));

/** Whether this browser came by the players' link and holds no seat. A link from another device may yet bring one. */
const isOutside = ({ id, state, seats, arrivalKey }: Room): boolean =>
  seats.length === 0 && state?.watch_id !== id && !arrivalKey;

export const canSit = (room: Room): boolean => isOutside(room) && room.state?.status === "waiting";

/** Whether both seats are taken, perhaps one by the reader's own other browser. */
export function isCrowdedOut(room: Room): boolean {
  const { state } = room;
  return isOutside(room) && state?.mode === "online" && state.status !== "waiting" && !state.tournament;
}

export const askableSeats = (room: Room): Side[] =>
  isCrowdedOut(room) ? SIDES.filter((side) => !room.presence.connected[side]) : [];

/** Whether the game waits for the other player, who is not here. */
export function waitsForAbsent({ state, seats, link, presence }: Room): boolean {
  if (link !== "live" || seats.length !== 1 || state?.mode !== "online" || state.tournament) return false;
  const other = opposite(seats[0]);
  const isTheirs = state.offer ? state.offer.by !== other : state.status === "playing" && state.board.turn === other;
  return isTheirs && !presence.connected[other];
}

/** The devices that were let into the seat after this one. */
export const laterKeys = ({ state, seats, key }: Room): number[] =>
  state?.keys[seats[0]]?.filter((added) => added > (key ?? 0)) ?? [];

/** The added devices that the reader has not called their own, and what those have done, even if they are now removed. */
export function strangers(room: Room): { newest: number; keys: number[]; deeds: KeyUseCount[] } {
  const trusted = Math.max(room.key ?? 0, find(room.kept, "trusted", room.id) ?? 0);
  const keys = laterKeys(room).filter((added) => added > trusted);
  const deeds = room.state?.key_deeds[room.seats[0]]?.filter(({ key }) => key > trusted) ?? [];
  return { newest: Math.max(0, ...keys, ...deeds.map(({ key }) => key)), keys, deeds };
}

const isSamePosition = (before: State | null, after: State): boolean =>
  before?.turn_id === after.turn_id && before.status === after.status;

function newsOfOffer({ state: before, seats, news }: Heard, state: State): Heard["news"] {
  const ended = state.last_offer;
  if (ended && before && ended.version > before.version && seats.length === 1) {
    if (ended.ending === "declined" && ended.by === seats[0]) return "declined";
    if (ended.ending === "withdrawn" && ended.by !== seats[0]) return "withdrawn";
    // Whoever made the move that ended it knows.
    if (ended.ending === "lapsed" && state.status === "playing" && state.last_move?.side !== seats[0]) return "lapsed";
  }
  return isSamePosition(before, state) && !state.offer ? news : null;
}

const isMoveOnOldBoard = ({ isRemembered, isPendingResumed }: Heard): boolean => isRemembered && !isPendingResumed;

/** Whether the reader's move is known to have come too late. After a longer gap it may have been stored unheard. */
function isOvertaken(heard: Heard, state: State): boolean {
  const { pending } = heard;
  if (!pending || state.turn_id === pending.turn_id || followsFrom(state, pending)) return false;
  return isMoveOnOldBoard(heard) || state.turn_id === pending.turn_id + 1;
}

const hasUnseenOffer = (heard: Heard, { offer }: State): boolean =>
  offer !== null &&
  !heard.seats.includes(offer.by) &&
  (isMoveOnOldBoard(heard) || !isSameJson(offer, heard.state?.offer));

function advance(heard: Heard, state: State, now: number): Partial<Heard> {
  const { seats, pending, chat, newNames } = heard;
  const unconfirmed = seats.filter((side) => side in newNames && newNames[side] !== (state.names[side] ?? ""));
  return {
    state,
    clock: state.clock,
    heardAt: now,
    // A freed seat takes the talk with it.
    chat: state.status === "waiting" ? [] : chat,
    pending: pending?.turn_id === state.turn_id && state.status === "playing" ? pending : null,
    newNames: Object.fromEntries(unconfirmed.map((side) => [side, newNames[side]])),
    news: isOvertaken(heard, state) ? "overtaken" : newsOfOffer(heard, state),
  };
}

function seatNews({ seatCode, givenToken }: Heard, seats: Side[], state: State, trial?: Trial): Partial<Heard> {
  // A link never displaces a token that is already here, and must not seem to have.
  const isUnused = givenToken && givenToken !== trial?.token;
  if (seats.length > 0)
    return {
      seatCode: "",
      givenToken: null,
      ...(isUnused && !trial?.refused.includes(givenToken) && { news: "link_unused" }),
    };
  if (givenToken && trial?.refused.includes(givenToken)) return { givenToken: null, news: "link_refused" };
  return seatCode !== "" && state.seat_request?.code !== seatCode ? { seatCode: "", news: "refused" } : {};
}

/** The server holds a clock while its store fails. Its end will not be heard of, so the clock must be taken to run. */
const withoutHold = ({ clock }: Heard, now: number): Partial<Heard> =>
  clock && clock.starts_in_ms > LONGEST_WAIT_MS ? { clock: { ...clock, starts_in_ms: 0 }, heardAt: now } : {};

function changes(room: Room, event: RoomEvent, now: number): Partial<Heard> {
  const { state, link, chat, problem, sent } = room;
  switch (event.type) {
    case "welcome": {
      const { seats, key = null, presence, trial } = event;
      const heard = { seats, key, presence, tournamentId: event.tournament_id ?? null, chat: event.chat ?? [] };
      const news = seats.length === room.seats.length ? room.news : null;
      return {
        ...heard,
        ...advance({ ...room, ...heard, news }, event.state, now),
        ...seatNews(room, seats, event.state, trial),
        // To send the move now would end an offer that the reader has not seen.
        ...(hasUnseenOffer(room, event.state) && { pending: null }),
        link: "live",
        isRemembered: false,
        sitting: room.sitting === "asked" && seats.length === 0 ? "asked" : null,
        problem: link !== "live" || seats.length > 0 ? null : problem,
      };
    }
    case "update":
      if (!state || event.state.version <= state.version) return {};
      return { ...advance(room, event.state, now), problem: isSamePosition(state, event.state) ? problem : null };
    case "presence":
      return {
        presence: { connected: event.connected, watchers: event.watchers },
        ...(event.clock && { clock: event.clock, heardAt: now }),
      };
    case "chat": {
      const known = chat[chat.length - 1]?.version ?? 0;
      return { chat: [...chat, ...event.lines.filter(({ version }) => version > known)].slice(-CHAT_LINES) };
    }
    case "error":
      if (event.code === "room_not_found") return { link: "gone", isDeleted: true };
      // A stale move only means that the board has moved on, as the player can see.
      return {
        pending: NOT_A_REFUSAL.includes(event.code) ? room.pending : null,
        newNames: {},
        removedKey: 0,
        problem: event.code === "stale_turn" ? problem : event.code,
      };
    case "lost":
      return state && link !== "gone" ? { link: "lost", ...withoutHold(room, now) } : {};
    case "fault":
      if (event.code === "room_not_found") return { link: "gone" };
      return { problem: event.code === "unreachable" && state ? null : event.code };
    case "problem":
      return { problem: event.code };
    case "token_given":
      return { givenToken: event.token };
    case "sit":
      return { sitting: "asked", problem: null };
    case "sat":
      return { sitting: event.problem ? null : room.sitting && "granted", problem: event.problem };
    case "asked":
      return { seatCode: event.code, news: null, problem: null };
    case "stop_asking":
      return { seatCode: "" };
    case "remove_devices":
      return { removedKey: event.newest };
    case "act":
      return state && movesOf(room).length > 0
        ? { pending: { ...event.act, turn_id: state.turn_id }, problem: null }
        : {};
    case "command": {
      if (link !== "live") return { problem: "unreachable" };
      const isRepeat =
        sent && isSameJson(sent.command, event.command) && (!sent.isAnswered || now - sent.time < REPEAT_MS);
      return isRepeat ? {} : { sent: { command: event.command, time: now, isAnswered: false }, problem: null };
    }
    case "rename":
      return { newNames: { ...room.newNames, ...event.names } };
    case "news_read":
      return { news: null };
    default:
      return {};
  }
}

export function reduceHeard(room: Room, event: RoomEvent, now: number): Partial<Heard> {
  const isAnswer = ["welcome", "update", "chat", "error", "lost"].includes(event.type);
  return { ...changes(room, event, now), ...(isAnswer && room.sent && { sent: { ...room.sent, isAnswered: true } }) };
}
