import assert from "node:assert/strict";
import { test } from "node:test";
import { isRepeat, reduce, replies, start } from "../../static/js/room/model.js";

const PRESENCE = { connected: { south: true, north: false }, watchers: 0 };

const state = (changes) => ({
  version: 2,
  turn_id: 0,
  status: "playing",
  mode: "online",
  watch_id: "watch",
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
const move = { type: "acted", act: { type: "move", pit: 3 } };

/** Each model is frozen, so that a reducer which changed one would throw. */
const after = (events, kept = {}) =>
  events.reduce((model, event, now) => reduce(Object.freeze(model), event, now), start({ id: "room", ...kept }));

test("only the side to move has moves, and only while connected", () => {
  assert.equal(after([welcome(["south"])]).moves.length, 2);
  assert.deepEqual(after([welcome(["north"])]).moves, []);
  assert.deepEqual(after([welcome(["south"]), { type: "lost" }]).moves, []);
});

test("a double tap makes one move, which is sent again after a reconnection", () => {
  const again = welcome(["south"]);
  const model = after([again, move, { type: "acted", act: { type: "move", pit: 0 } }, { type: "lost" }, again]);
  assert.deepEqual(replies(model, again), [{ type: "move", pit: 3, turn_id: 0 }]);
});

test("a move stops being pending when the board moves on, and not before", () => {
  assert.deepEqual(after([welcome(["south"]), move, update({ version: 3 })]).sending, { side: "south", pit: 3 });
  assert.equal(after([welcome(["south"]), move, update({ version: 3, turn_id: 1 })]).pending, null);
});

test("an update that is no newer is passed over", () => {
  const model = after([welcome(["south"], { version: 5 }), update({ version: 4, turn_id: 9 })]);
  assert.deepEqual([model.state.version, model.heardAt], [5, 0]);
});

test("a stale move is dropped in silence, and any other refusal is shown", () => {
  const refused = (code) => after([welcome(["south"]), move, { type: "error", code }]);
  assert.deepEqual([refused("stale_turn").pending, refused("stale_turn").problem], [null, null]);
  assert.equal(refused("store_unavailable").problem, "store_unavailable");
  assert.equal(refused("room_not_found").link, "gone");
});

test("the server says that an offer was declined, and only its maker is told", () => {
  const ended = (ending) => update({ version: 4, last_offer: { kind: "draw", by: "south", ending, version: 4 } });
  assert.equal(after([welcome(["south"]), ended("declined")]).news, "declined");
  assert.equal(after([welcome(["north"]), ended("declined")]).news, null);
  assert.equal(after([welcome(["south"]), ended("accepted")]).news, null);
  assert.equal(after([welcome(["south"]), ended("declined"), { type: "dismissed" }]).news, null);
});

test("chat keeps each line once, and the last fifty", () => {
  const lines = (from, length) => ({
    type: "chat",
    lines: Array.from({ length }, (_, at) => ({ version: from + at })),
  });
  const { chat } = after([welcome(["south"]), lines(1, 40), lines(31, 30)]);
  assert.deepEqual([chat.length, chat[0].version, chat[49].version], [50, 11, 60]);
});

test("a lost seat is news, also to a page that has just opened", () => {
  assert.equal(after([welcome(["north"]), welcome([])]).news, "unseated");
  assert.equal(after([welcome([])], { wasSeated: true }).news, "unseated");
  assert.equal(after([welcome([])]).news, null);
});

test("a request for a seat ends with a new hello, whose welcome tells how", () => {
  const asked = [welcome([]), { type: "asked", code: "0412" }];
  const [waiting, ended] = [update({ version: 3, seat_request: { code: "0412" } }), update({ version: 4 })];
  assert.deepEqual(replies(after([...asked, waiting]), waiting), []);
  assert.deepEqual(replies(after([...asked, ended]), ended), [{ type: "hello" }]);
  assert.equal(after([...asked, ended, welcome([], { version: 4 })]).news, "refused");
  assert.equal(after([...asked, ended, welcome(["north"], { version: 4 })]).news, null);
});

test("the watch link offers no seat", () => {
  const waiting = [welcome([], { status: "waiting" })];
  assert.deepEqual([after(waiting).canSit, after(waiting, { id: "watch" }).canSit], [true, false]);
  assert.deepEqual(after([welcome([])]).askableSeats, ["north"]);
  assert.deepEqual(after([welcome([])], { id: "watch" }).askableSeats, []);
});

test("a new name is sent until the server has it", () => {
  const [renamed, again] = [[welcome(["south"]), { type: "renamed", name: "Ama" }], welcome(["south"])];
  assert.deepEqual(replies(after([...renamed, again]), again), [{ type: "name", name: "Ama" }]);
  const named = welcome(["south"], { names: { south: "Ama", north: null } });
  assert.deepEqual(replies(after([...renamed, named]), named), []);
});

test("an offer that lapses by the other's move is news, to either side", () => {
  const lapsed = (side) =>
    update({ version: 4, turn_id: 1, last_move: { side }, last_offer: { by: "south", ending: "lapsed", version: 4 } });
  assert.equal(after([welcome(["south"]), lapsed("north")]).news, "lapsed");
  assert.equal(after([welcome(["north"]), lapsed("south")]).news, "lapsed");
  assert.equal(after([welcome(["north"]), lapsed("north")]).news, null);
});

test("clocks stand still while the connection is lost, and may be corrected by presence", () => {
  const lost = [welcome(["south"], { clock: { starts_in_ms: 15_000 } }), { type: "lost" }];
  assert.deepEqual([after(lost).lostAt, after([...lost, welcome(["south"])]).lostAt], [1, null]);
  const { clock, heardAt } = after([lost[0], { type: "presence", ...PRESENCE, clock: { starts_in_ms: 0 } }]);
  assert.deepEqual([clock.starts_in_ms, heardAt], [0, 1]);
});

test("a freed seat takes the chat from the maker's page", () => {
  const talked = [welcome(["south"]), { type: "chat", lines: [{ version: 3 }] }];
  assert.deepEqual(after([...talked, update({ version: 4, status: "waiting" })]).chat, []);
});

test("what an added token did is told, even once it is revoked, until it is read", () => {
  const deeds = [{ key: 7, deed: "resign", count: 1 }];
  const back = welcome(["south"], { key_deeds: { south: deeds, north: [] } });
  assert.deepEqual([after([back]).untrustedKey, after([back]).deeds], [7, deeds]);
  assert.equal(after([back, { type: "trusted", key: 7 }]).untrustedKey, 0);
});

test("a command is not sent again until it is answered and a moment has passed", () => {
  const command = { type: "offer", kind: "takeback" };
  const sent = after([welcome(["south"]), { type: "commanded", command }]);
  const answered = reduce(sent, update({ version: 3 }), 10);
  const repeats = [isRepeat(sent, command, 5000), isRepeat(answered, command, 300), isRepeat(answered, command, 5000)];
  assert.deepEqual(repeats, [true, true, false]);
  assert.equal(isRepeat(sent, { type: "resign" }, 2), false);
});
