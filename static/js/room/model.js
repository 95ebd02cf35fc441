// What a page knows of its room, as a pure function of all that it has heard and done.

/** @import { ChatLine, ClientMessage, Clock, Presence, ServerMessage, Side, State } from "../protocol.js" */

import { opposite, SIDES } from "../board/position.js";

/** As many as the server sends. */
const CHAT_LINES = 50;
/** The same command again within this time is a double tap. */
const REPEAT_MS = 700;

/**
 * @typedef {{type: "move" | "claim", pit: number} | {type: "swap"}} Act a move, without its `turn_id`
 *
 * @typedef {ServerMessage
 *   | {type: "lost" | "withdrawn" | "dismissed" | "sitting" | "put_off"}
 *   | {type: "fault", code: string}
 *   | {type: "problem" | "sat", code: string | null}
 *   | {type: "acted", act: Act}
 *   | {type: "commanded", command: ClientMessage}
 *   | {type: "asked", code: string}
 *   | {type: "trusted", key: number}
 *   | {type: "renamed", name: string}} Event
 *
 * @typedef {object} Facts
 * @property {string} id the one in the page's address
 * @property {State | null} state the newest, which the board may not show yet
 * @property {Clock | null} clock the newest, which may have come without a state
 * @property {number} heardAt when that arrived
 * @property {number | null} lostAt when the connection was lost. The clocks stand still from then
 * @property {ChatLine[]} chat
 * @property {Presence} presence
 * @property {"connecting" | "live" | "lost" | "gone"} link
 * @property {boolean} deleted whether the reader saw the room go
 * @property {Side[]} seats
 * @property {boolean} wasSeated whether this browser held a seat when it last heard
 * @property {number | null} key which of its seat's tokens this browser holds
 * @property {number} trusted the newest added key that the reader has called their own
 * @property {string} seatCode that of this tab's request for a seat, or empty
 * @property {(Act & {turn_id: number}) | null} pending a move that the server has not answered
 * @property {{text: string, time: number, isAnswered: boolean} | null} sent the last command
 * @property {string | null} newName a name that the server has not confirmed
 * @property {boolean} sitting
 * @property {boolean} isPutOff whether the reader has waved away what the page itself suggested
 * @property {"declined" | "lapsed" | "unseated" | "refused" | null} news what the reader has yet to be told
 * @property {string | null} tournamentId which a player in one is told
 * @property {string | null} problem the code of the last thing that went wrong
 *
 * @typedef {ReturnType<typeof derive>} Model
 */

/** @param {Pick<Facts, "id"> & Partial<Facts>} kept what the browser remembers */
export function start(kept) {
  return derive({
    state: null,
    clock: null,
    heardAt: 0,
    lostAt: null,
    chat: [],
    presence: { connected: { south: false, north: false }, watchers: 0 },
    link: "connecting",
    deleted: false,
    seats: [],
    wasSeated: false,
    key: null,
    trusted: 0,
    seatCode: "",
    pending: null,
    sent: null,
    newName: null,
    sitting: false,
    isPutOff: false,
    news: null,
    tournamentId: null,
    problem: null,
    ...kept,
  });
}

/**
 * @param {Model} model
 * @param {Event} event
 * @param {number} now
 */
export function reduce(model, event, now) {
  const isAnswer = ["welcome", "update", "chat", "error", "lost"].includes(event.type);
  const sent = model.sent && isAnswer ? { ...model.sent, isAnswered: true } : model.sent;
  return derive({ ...model, ...changes(model, event, now), ...(isAnswer && { sent }) });
}

/**
 * Whether a command was sent only just now, or has yet to be answered.
 * @param {Model} model
 * @param {ClientMessage} command
 * @param {number} now
 */
export function isRepeat({ sent }, command, now) {
  return sent?.text === JSON.stringify(command) && (!sent.isAnswered || now - sent.time < REPEAT_MS);
}

/**
 * What to send once an event has led to a model. A `hello` is sent with the browser's token.
 * @param {Model} model
 * @param {Event} event
 * @returns {ClientMessage[]}
 */
export function replies({ state, pending, newName, seatCode }, event) {
  const move = pending ? [pending] : [];
  const name = newName === null ? [] : [/** @type {const} */ ({ type: "name", name: newName })];
  // A move lost with the old socket is safe to repeat: its `turn_id` counts only once.
  if (event.type === "welcome") return [...move, ...name];
  if (event.type === "acted") return move;
  if (event.type === "commanded") return [event.command];
  if (event.type === "renamed") return name;
  // Only a new welcome tells how a request ended. Its answer may have overtaken our own.
  const isAnswered = event.type === "update" && seatCode !== "" && state?.seat_request?.code !== seatCode;
  // Even after a failure to sit: the request may have worked, and only its answer been lost.
  const maySit = event.type === "sat" && event.code !== "room_full";
  return isAnswered || maySit || event.type === "asked" ? [{ type: "hello" }] : [];
}

/** @param {Facts} facts */
function derive(facts) {
  const { id, state, seats, pending, presence, link, key, trusted } = facts;
  const side = state?.board.turn;
  const isOutside = seats.length === 0 && state?.watch_id !== id;
  const mayAsk = isOutside && state?.mode === "online" && state.status !== "waiting" && !state.tournament;
  const other = seats.length === 1 && state?.mode === "online" ? opposite(seats[0]) : null;
  const isTheirs = state?.offer ? state.offer.by !== other : state?.status === "playing" && side === other;
  const names = state?.names ?? { south: null, north: null };
  const revocableKeys = state?.keys[seats[0]]?.filter((added) => added > (key ?? 0)) ?? [];
  const deeds = state?.key_deeds[seats[0]]?.filter((done) => done.key > Math.max(key ?? 0, trusted)) ?? [];
  return {
    ...facts,
    names,
    newName: seats.length !== 1 || facts.newName === (names[seats[0]] ?? "") ? null : facts.newName,
    level: state?.level ?? null,
    strength: state?.strength ?? null,
    maker: state?.maker ?? "south",
    may: state?.may[seats[0]] ?? [],
    canSit: isOutside && state?.status === "waiting",
    /** Whether this browser came by the players' link and found no seat. */
    crowdedOut: isOutside && !state?.tournament && state?.status === "playing",
    /** The seats that this browser could ask to have back. */
    askableSeats: mayAsk ? SIDES.filter((seat) => !presence.connected[seat]) : [],
    /** Whether the game waits for the other player, who is not here. */
    waitsForAbsent: link === "live" && other !== null && isTheirs && !presence.connected[other],
    revocableKeys,
    /** What tokens that the reader has not called their own have done in their name. */
    deeds,
    untrustedKey: Math.max(
      0,
      ...[...revocableKeys, ...deeds.map((done) => done.key)].filter((added) => added > trusted),
    ),
    /** The pit of the pending move, if it has one. */
    sending: side && pending && "pit" in pending ? { side, pit: pending.pit } : null,
    /** The moves that this browser may make now. */
    moves: side && seats.includes(side) && !pending && link === "live" ? state.legal.map((pit) => ({ side, pit })) : [],
  };
}

/**
 * @param {Model} model
 * @param {Event} event
 * @param {number} now
 * @returns {Partial<Facts>}
 */
function changes(model, event, now) {
  const { state, link, chat, problem } = model;
  switch (event.type) {
    case "welcome": {
      const { seats, key = null, presence } = event;
      const isMended = link !== "live" || seats.length > 0;
      const heard = {
        seats,
        key,
        presence,
        tournamentId: event.tournament_id ?? null,
        chat: event.chat ?? [],
        problem: isMended ? null : problem,
      };
      const seated = { ...model, ...heard, ...seatChanges(model, event), wasSeated: seats.length > 0 };
      return { ...seated, ...advance(seated, event.state, now), link: "live", lostAt: null };
    }
    case "update": {
      if (!state || event.state.version <= state.version) return {};
      return { ...advance(model, event.state, now), problem: isSamePosition(state, event.state) ? problem : null };
    }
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
      if (event.code === "room_not_found") return { link: "gone", deleted: true };
      // A stale move only means that the board has moved on, as the player can see.
      return { pending: null, newName: null, problem: event.code === "stale_turn" ? problem : event.code };
    case "lost":
      return link === "live" ? { link: "lost", lostAt: now } : {};
    case "fault":
      if (event.code === "room_not_found") return { link: "gone" };
      return { problem: event.code === "unreachable" ? null : event.code };
    case "problem":
      return { problem: event.code };
    case "acted":
      return state && model.moves.length > 0
        ? { pending: { ...event.act, turn_id: state.turn_id }, problem: null }
        : {};
    case "commanded":
      return link === "live"
        ? { sent: { text: JSON.stringify(event.command), time: now, isAnswered: false }, problem: null }
        : { problem: "unreachable" };
    case "renamed":
      return { newName: event.name };
    case "sitting":
      return { sitting: true, problem: null };
    case "sat":
      return { sitting: false, problem: event.code };
    case "asked":
      return { seatCode: event.code, news: null, problem: null };
    case "withdrawn":
      return { seatCode: "" };
    case "trusted":
      return { trusted: event.key };
    case "put_off":
      return { isPutOff: true };
    case "dismissed":
      return { news: null };
    default:
      return {};
  }
}

/**
 * @param {Model} model
 * @param {{seats: Side[], state: State}} welcome
 * @returns {Partial<Facts>}
 */
function seatChanges({ wasSeated, seatCode, news }, { seats, state }) {
  if (seats.length > 0) return { seatCode: "", news: isOfOffer(news) ? news : null };
  if (wasSeated) return { news: "unseated" };
  return seatCode !== "" && state.seat_request?.code !== seatCode ? { seatCode: "", news: "refused" } : {};
}

/** @param {Facts["news"]} news */
const isOfOffer = (news) => news === "declined" || news === "lapsed";

/** @type {(before: State | null, after: State) => boolean} */
const isSamePosition = (before, after) => before?.turn_id === after.turn_id && before.status === after.status;

/**
 * @param {Facts} facts
 * @param {State} state
 * @param {number} now
 * @returns {Partial<Facts>}
 */
function advance({ state: before, seats, pending, news, chat }, state, now) {
  const ended = state.last_offer;
  const isNew = ended && before && ended.version > before.version;
  const isDeclined = isNew && ended.ending === "declined" && seats.includes(ended.by);
  // Whoever made the move that ended it knows.
  const hasLapsed =
    isNew &&
    ended.ending === "lapsed" &&
    seats.length === 1 &&
    state.status === "playing" &&
    state.last_move?.side !== seats[0];
  const isOutdated = isOfOffer(news) && (!isSamePosition(before, state) || state.offer);
  return {
    state,
    clock: state.clock,
    heardAt: now,
    // A freed seat takes the talk with it.
    chat: state.status === "waiting" ? [] : chat,
    pending: pending?.turn_id === state.turn_id && state.status === "playing" ? pending : null,
    news: isDeclined ? "declined" : hasLapsed ? "lapsed" : isOutdated ? null : news,
  };
}
