import assert from "node:assert/strict";
import { test } from "@playwright/test";
import { askableSeats, canSit, movesOf, strangers } from "../../static/pages/room/state/heard.ts";
import { backOf, promptOf } from "../../static/pages/room/state/looks.ts";
import { reduceRoom, startRoom } from "../../static/pages/room/state/reduce.ts";
import { holds } from "../../static/pages/room/state/sheets.ts";

const PRESENCE = { connected: { south: true, north: false }, watchers: 0 };

const state = (changes) => ({
  version: 2,
  turn_id: 0,
  status: "playing",
  mode: "online",
  watch_id: "watch",
  game: "kalah",
  game_number: 1,
  ply: 0,
  claimable: [],
  board: { turn: "south" },
  legal: [0, 3],
  names: { south: null, north: null },
  keys: { south: [], north: [] },
  key_deeds: { south: [], north: [] },
  may: { south: ["resign"], north: [] },
  offer: null,
  last_offer: null,
  seat_request: null,
  ...changes,
});
const welcome = (seats, changes) => ({ type: "welcome", seats, key: 0, presence: PRESENCE, state: state(changes) });
const update = (changes) => ({ type: "update", steps: [], state: state(changes) });
const move = { type: "act", act: { type: "move", pit: 3 } };

const keptWith = (kind, id, value) => new Map([[`${kind}.${id}`, { kind, id, value, time: 1 }]]);
const START = { id: "room", givenToken: null, seatCode: "", putAway: [], tipNames: [] };

/** Each state is frozen, so that a reducer which changed one would throw. */
const after = (events, known = {}) =>
  events.reduce(
    (room, event, now) => reduceRoom(Object.freeze(room), event, now),
    startRoom({ kept: new Map(), sheets: [] }, { ...START, ...known }),
  );

test("only the side to move has moves, and only while connected", () => {
  assert.equal(movesOf(after([welcome(["south"])])).length, 2);
  assert.deepEqual(movesOf(after([welcome(["north"])])), []);
  assert.deepEqual(movesOf(after([welcome(["south"]), { type: "lost" }])), []);
});

test("a double tap makes one move, which is still pending after a reconnection", () => {
  const again = welcome(["south"]);
  const model = after([again, move, { type: "act", act: { type: "move", pit: 0 } }, { type: "lost" }, again]);
  assert.deepEqual(model.pending, { type: "move", pit: 3, turn_id: 0 });
});

test("a move stops being pending when the board moves on, and not before", () => {
  assert.deepEqual(after([welcome(["south"]), move, update({ version: 3 })]).pending.pit, 3);
  assert.equal(after([welcome(["south"]), move, update({ version: 3, turn_id: 1 })]).pending, null);
});

test("an update that is no newer is passed over", () => {
  const model = after([welcome(["south"], { version: 5 }), update({ version: 4, turn_id: 9 })]);
  assert.deepEqual([model.state.version, model.heardAt], [5, 0]);
});

test("a stale move is dropped in silence, and any other refusal is shown", () => {
  const refused = (code) => after([welcome(["south"]), move, { type: "error", code }]);
  const newer = { type: "update", state: state({ version: 3, turn_id: 2 }) };
  const stale = after([welcome(["south"]), move, { type: "error", code: "stale_turn" }, newer]);
  assert.deepEqual([stale.pending, stale.problem], [null, null]);
  assert.equal(refused("store_unavailable").pending, null);
  assert.equal(refused("store_unavailable").problem, "store_unavailable");
  assert.equal(refused("room_not_found").link, "gone");
});

test("the server says that an offer was declined, and only its maker is told", () => {
  const ended = (ending) => update({ version: 4, last_offer: { kind: "draw", by: "south", ending, version: 4 } });
  assert.equal(after([welcome(["south"]), ended("declined")]).news, "declined");
  assert.equal(after([welcome(["north"]), ended("declined")]).news, null);
  assert.equal(after([welcome(["south"]), ended("accepted")]).news, null);
  assert.equal(after([welcome(["south"]), ended("declined"), { type: "news_read" }]).news, null);
});

test("chat keeps each line once, and the last fifty", () => {
  const lines = (from, length) => ({
    type: "chat",
    lines: Array.from({ length }, (_, at) => ({ version: from + at })),
  });
  const { chat } = after([welcome(["south"]), lines(1, 40), lines(31, 30)]);
  assert.deepEqual([chat.length, chat[0].version, chat[49].version], [50, 11, 60]);
});

test("a link's token that was refused, or that came second, is news", () => {
  const given = (seats, trial) => after([{ ...welcome(seats), trial }], { givenToken: "link" }).news;
  assert.equal(given(["south"], { token: "link", refused: [] }), null);
  assert.equal(given(["south"], { token: "kept", refused: [] }), "link_unused");
  assert.equal(given([], { token: null, refused: ["link"] }), "link_refused");
});

test("a request for a seat ends only with a welcome, which tells how", () => {
  const asked = [welcome([]), { type: "asked", code: "0412" }];
  const [waiting, ended] = [update({ version: 3, seat_request: { code: "0412" } }), update({ version: 4 })];
  assert.equal(promptOf(after([...asked, waiting, ended])), "waits_for_seat");
  assert.equal(after([...asked, ended, welcome([], { version: 4 })]).news, "refused");
  assert.equal(after([...asked, ended, welcome(["north"], { version: 4 })]).news, null);
});

test("the watch link offers no seat", () => {
  const waiting = [welcome([], { status: "waiting" })];
  assert.deepEqual([canSit(after(waiting)), canSit(after(waiting, { id: "watch" }))], [true, false]);
  assert.deepEqual(askableSeats(after([welcome([])])), ["north"]);
  assert.deepEqual(askableSeats(after([welcome([])], { id: "watch" })), []);
});

test("a new name is held until the server has it", () => {
  const [renamed, again] = [[welcome(["south"]), { type: "rename", names: { south: "Ama" } }], welcome(["south"])];
  assert.deepEqual(after([...renamed, again]).newNames, { south: "Ama" });
  const named = welcome(["south"], { names: { south: "Ama", north: null } });
  assert.deepEqual(after([...renamed, named]).newNames, {});
});

test("an offer that lapses by the other's move is news, to either side", () => {
  const lapsed = (side) =>
    update({ version: 4, turn_id: 1, last_move: { side }, last_offer: { by: "south", ending: "lapsed", version: 4 } });
  assert.equal(after([welcome(["south"]), lapsed("north")]).news, "lapsed");
  assert.equal(after([welcome(["north"]), lapsed("south")]).news, "lapsed");
  assert.equal(after([welcome(["north"]), lapsed("north")]).news, null);
});

test("clocks may be corrected by presence", () => {
  const timed = welcome(["south"], { clock: { starts_in_ms: 15_000 } });
  const { clock, heardAt } = after([timed, { type: "presence", ...PRESENCE, clock: { starts_in_ms: 0 } }]);
  assert.deepEqual([clock.starts_in_ms, heardAt], [0, 1]);
});

test("a freed seat takes the chat from the maker's page", () => {
  const talked = [welcome(["south"]), { type: "chat", lines: [{ version: 3 }] }];
  assert.deepEqual(after([...talked, update({ version: 4, status: "waiting" })]).chat, []);
});

test("what an added token did is told, even once it is revoked, until it is read", () => {
  const deeds = [{ key: 7, deed: "resign", count: 1 }];
  const back = welcome(["south"], { key_deeds: { south: deeds, north: [] } });
  assert.deepEqual(strangers(after([back])), { newest: 7, keys: [], deeds });
  assert.equal(strangers(after([back], { kept: keptWith("trusted", "room", 7) })).newest, 0);
});

test("a command is not sent again until it is answered and a moment has passed", () => {
  const offer = { type: "command", command: { type: "offer", kind: "takeback" } };
  const sent = after([welcome(["south"]), offer]);
  const answered = reduceRoom(sent, update({ version: 3 }), 10);
  const isSent = (room, event, now) => reduceRoom(room, event, now).sent !== room.sent;
  assert.deepEqual(
    [isSent(sent, offer, 5000), isSent(answered, offer, 300), isSent(answered, offer, 5000)],
    [false, false, true],
  );
  assert.equal(isSent(sent, { type: "command", command: { type: "resign" } }, 2), true);
});

test("an added device's warning does not hide an offer, which Back puts away", () => {
  const room = after([welcome(["south"], { keys: { south: [7], north: [] }, offer: { kind: "draw", by: "north" } })]);
  assert.equal(promptOf(room), "offer");
  assert.equal(promptOf(reduceRoom(room, backOf(room), 1)), "strangers");
});

test("a question about a game does not outlive it", () => {
  const sheet = { kind: "confirm", action: "resign", game: "1 playing" };
  assert.equal(holds(after([welcome(["south"])]), sheet), true);
  assert.equal(holds(after([welcome(["south"]), update({ version: 9, game_number: 2 })]), sheet), false);
});
