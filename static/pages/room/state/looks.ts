// Which cards, prompts and panels are on show.

import { listedGames } from "../../../kept/seats.ts";
import type { ChatLine, State } from "../../../net/protocol.d.ts";
import { alertStatus } from "../../../ui/alerts.ts";
import { isOwn } from "../../../words/voice.ts";
import { strangers, waitsForAbsent } from "./heard.ts";
import { missedOf, visitOf } from "./missed.ts";
import type { KnownRoom, Looks, Room, RoomEvent } from "./room.ts";
import { isAtRest, sowingOf } from "./table.ts";

const MOST_PUT_AWAY = 8;

export type Panel = NonNullable<Looks["panel"]>;

export type Prompt =
  "waits_for_seat" | "offer" | "strangers" | "seat_request" | "unseated" | "own_offer" | "news" | "own_seat" | "alerts";

export const resultName = ({ game_number, turn_id }: State): string => `result ${game_number} ${turn_id}`;

export const offerName = ({ last_offer }: State): string => `offer after ${last_offer?.version ?? 0}`;

export function hasPanel({ shown, seats }: Room, panel: Panel): boolean {
  if (!shown || shown.status === "waiting") return false;
  return panel === "moves" || (shown.mode === "online" && shown.tournament?.chat !== false && seats.length > 0);
}

/** On a wide screen both stand beside the board. On any other, one takes the board's place when it is asked for. */
export function showsPanel(room: Room, panel: Panel): boolean {
  // The chat's view comes with the sheets.
  const canDraw = panel !== "chat" || room.hasSheets;
  return hasPanel(room, panel) && canDraw && (room.isWide || room.panel === panel);
}

export const showsRecap = (room: KnownRoom): boolean => !room.replay && Boolean(missedOf(room)?.recap.length);

/** Whether the result can be on show. It waits for the recap, which has the same place. */
export const hasResult = (room: KnownRoom): boolean =>
  room.shown.status === "finished" && isAtRest(room) && !showsRecap(room);

export const showsResult = (room: KnownRoom): boolean =>
  hasResult(room) && !room.putAway.includes(resultName(room.shown));

/** Whether the other player's offer waits for the reader's answer. */
export const isOffered = ({ state: { offer }, seats }: KnownRoom): boolean =>
  offer !== null && seats.length === 1 && offer.by !== seats[0];

export function unreadChat(room: Room): ChatLine[] {
  const read = visitOf(room).chatRead ?? 0;
  return room.chat.filter(({ side, version }) => !isOwn(side, room) && version > read);
}

/** The room's id, if the reader came by the watch link and holds a seat in it. */
export const ownRoomId = ({ id, kept }: Room): string | undefined =>
  listedGames(kept).find((game) => game.watch_id === id)?.id;

/** The most pressing thing to ask or tell the reader. */
export function promptOf(room: KnownRoom): Prompt | null {
  const { state, seats, putAway } = room;
  const { offer, seat_request, last_move } = state;
  if (room.link !== "live") return null;
  if (room.seatCode) return "waits_for_seat";
  if (isOffered(room) && !putAway.includes(offerName(state))) return "offer";
  if (strangers(room).newest) return "strangers";
  if (seat_request && seats.length === 1 && seat_request.side !== seats[0]) return "seat_request";
  if (seats.length === 0 && visitOf(room).wasUnseated) return "unseated";
  if (offer && isOwn(offer.by, room)) return "own_offer";
  if (room.news) return "news";
  // A suggestion can wait until the seeds have fallen. It goes before a tip, since the reader may be about to leave.
  if (putAway.includes("suggestion") || sowingOf(room)) return null;
  if (seats.length === 0 && ownRoomId(room)) return "own_seat";
  const hasChosen = ["on", "off"].includes(alertStatus(room));
  return waitsForAbsent(room) && last_move?.side === seats[0] && !hasChosen ? "alerts" : null;
}

/** Whether something has gone wrong that the reader must be told of. */
export const hasNotice = ({ problem, link }: Room): boolean => problem !== null || link === "lost";

export function showsTip(room: KnownRoom): boolean {
  // The first tip speaks of the rings, which are gone while a missed move is sown.
  const isEarly = room.tip === "start" && sowingOf(room) !== null;
  return room.tip !== null && !isEarly && !room.replay && !hasNotice(room) && !promptOf(room);
}

/** What Back and Escape do. */
export function backOf(room: KnownRoom): RoomEvent | null {
  if (room.panel) return { type: "panel", panel: null };
  if (room.replay) return { type: "back_to_live" };
  if (room.claim) return { type: "claim", claim: null };
  if (showsRecap(room)) return { type: "recap_read" };
  if (promptOf(room) === "offer") return { type: "put_away", name: offerName(room.state) };
  return showsResult(room) ? { type: "put_away", name: resultName(room.shown) } : null;
}

function changes(room: Room, event: RoomEvent): Partial<Looks> {
  switch (event.type) {
    case "panel":
      return { panel: event.panel };
    case "look_at":
      return { panel: null };
    case "put_away":
      return { putAway: [...room.putAway, event.name].slice(-MOST_PUT_AWAY) };
    case "bring_back":
      return { putAway: room.putAway.filter((name) => name !== event.name) };
    case "chat":
      return { glimpse: unreadChat(room).pop() ?? null };
    case "glimpsed":
      return { glimpse: null };
    case "looks":
      return { looks: "all" };
    case "games":
      return { games: event.games };
    case "reveal_link":
      return { isLinkRevealed: true };
    default:
      return {};
  }
}

/** `before` is the state that was on the board before the event. */
export function reduceLooks(room: Room, event: RoomEvent, before: State | null): Room {
  const next = { ...room, ...changes(room, event) };
  const { panel, glimpse, shown } = next;
  return {
    ...next,
    panel: panel && hasPanel(next, panel) && !next.isWide ? panel : null,
    glimpse: glimpse && unreadChat(next).includes(glimpse) && !showsPanel(next, "chat") ? glimpse : null,
    sawEnd: shown?.status === "finished" && (next.sawEnd || before?.status === "playing"),
  };
}
