import { expect, test } from "@playwright/test";
import { lastingItems } from "../../static/kept/backup.ts";
import { merged, readEntry } from "../../static/kept/entries.ts";
import { KINDS } from "../../static/kept/kinds.ts";
import { outcomeOf } from "../../static/kept/ladder.ts";
import { migrated } from "../../static/kept/migration.ts";

const ROOM = "a".repeat(32);
const meet = (kind, ours, theirs) =>
  merged({ kind, id: "x", time: 1, value: ours }, { kind, id: "x", time: 2, value: theirs }).value;

test("progress from two devices is joined, and a token from elsewhere displaces none", () => {
  expect(meet("solved", "6", "10")).toBe("16");
  expect(meet("tips", ["b"], ["a", "b"])).toEqual(["a", "b"]);
  const climb = (beaten, won, lost) => ({ beaten, won, drawn: 0, lost });
  expect(meet("climb", climb(2, 9, 1), climb(5, 1, 0))).toEqual(climb(5, 9, 1));
  expect(meet("climb", climb(0, 0, 1), climb(1, 1, 0))).toEqual(climb(1, 1, 0));
  expect(meet("streak", { day: "2026-02-28", count: 5 }, { day: "2026-03-01", count: 1 })).toEqual({
    day: "2026-03-01",
    count: 6,
  });
  expect(meet("streak", { day: "2026-02-27", count: 5 }, { day: "2026-03-01", count: 1 }).count).toBe(1);
  for (const kind of ["seat", "player", "organiser"])
    expect(meet(kind, { token: "ours" }, { token: "theirs" }).token).toBe("ours");
  expect(meet("setting", "light", "dark")).toBe("dark");
});

test("a removed seat does not come back from an older copy", () => {
  const [removed, copy] = [
    readEntry(`seat.${ROOM}`, [5, null]),
    readEntry(`seat.${ROOM}`, [0, { token: "t", game: "kalah", seats: ["south"] }]),
  ];
  expect(merged(removed, copy)).toBe(removed);
});

test("nothing that is damaged is read, and none of it throws", () => {
  const odd = [
    undefined,
    "",
    "x",
    0,
    -1,
    true,
    [],
    [null],
    {},
    { token: 1, seats: "south", verdicts: [null], day: "2026-99-99" },
  ];
  for (const kind of [...Object.keys(KINDS), "constructor", "__proto__"]) {
    for (const value of odd)
      for (const stored of [value, [1, value]]) expect(() => readEntry(`${kind}.${ROOM}`, stored)).not.toThrow();
  }
  for (const kind of ["seat", "player", "climb", "streak", "solved", "review"]) {
    expect(
      odd.flatMap((value) => readEntry(`${kind}.${ROOM}`, [1, value]) ?? []).filter(({ value }) => value !== "x"),
      kind,
    ).toEqual([]);
  }
  const keys = ["games", "tournaments", "ladder", "streak", "seen", "forgotten", "solved.kalah", "alerted"];
  for (const text of ["[null", "7", '"x"', "[null, 3, [], {}]"]) {
    expect(
      migrated(new Map(keys.map((key) => [key, text]))).filter(({ kind, value }) => kind === "seat" && value),
    ).toEqual([]);
  }
});

test("only a game that was played out from the usual start is a win over the computer", () => {
  const outcome = (reason, winner, set_up = false) =>
    outcomeOf({ strength: 8, result: { reason, winner }, set_up }, ["south"]);
  expect([
    outcome("seeds", "south"),
    outcome("count", "south"),
    outcome("count", null),
    outcome("seeds", "south", true),
  ]).toEqual(["won", "uncounted", "uncounted", "uncounted"]);
  expect([outcome("count", "north"), outcome("resign", "north")]).toEqual(["lost", "lost"]);
});

test("only a season's latest place is backed up, whichever was opened last", () => {
  const place = (kind, id, time, value) => [`${kind}.${id}`, { kind, id, time, value: { token: id, ...value } }];
  const kept = new Map([
    place("player", "first", 9, { watch_id: "club" }),
    place("player", "second", 1, { season: "club", number: 2 }),
    place("organiser", "first", 9, { watch_id: "club" }),
    place("player", "other", 1, { watch_id: "school" }),
    place("player", "old", 1, {}),
  ]);
  const backed = lastingItems(kept).flatMap(({ kind, id, value }) => (value ? `${kind}.${id}` : []));
  expect(backed.sort()).toEqual(["organiser.first", "player.old", "player.other", "player.second"]);
});
