import assert from "node:assert/strict";
import { test } from "@playwright/test";
import { readLink, studyOf, withLines, writeLink } from "../../static/moves/link.ts";
import { branchOf, headOf, withLine, withoutLine } from "../../static/moves/tree.ts";

const row = [4, 4, 4, 4, 4, 4, 4];
const board = {
  pits: { south: row, north: row },
  stores: { south: 0, north: 0 },
  turn: "south",
  open: { south: 7, north: 7 },
  round: 1,
};
const options = [
  { name: "rounds", type: "limit", min: 1, max: 9, default: null },
  { name: "claim", type: "choice", values: ["auto", "manual"], default: "auto" },
];
const game = { name: "pallankuzhi", pits: 7, board, options };
const read = (fragment) => readLink(new URLSearchParams(fragment.slice(1)), [game]);

test("any tree comes back whole from its link", () => {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const moveIn = (round) => {
    const kind = ["sow", "sow", "claim", "swap"][below(4)];
    return { side: below(2) ? "south" : "north", pit: kind === "swap" ? null : below(7), kind, round };
  };
  for (let run = 0; run < 200; run++) {
    const moves = Array.from({ length: below(20) }, (_, ply) => moveIn(1 + Math.floor(ply / 8)));
    const result = [null, { winner: null, reason: "count" }, { winner: "north", reason: "time" }][below(3)];
    const start = { ...board, stores: { south: below(2), north: 0 } };
    const [options, names] = [
      { rounds: below(3) || null, claim: "manual" },
      { south: "A&b=#é 1", north: null },
    ];
    const study = studyOf(game, { options, position: start, moves, result, names });
    for (let tried = below(12); tried > 0; tried--) {
      const parent = below(study.tree.nodes.length);
      const { kind, round } = study.tree.nodes[parent];
      if (kind !== "count") [study.tree] = withLine(study.tree, parent, [moveIn(round + below(2))]);
    }
    const deleted = below(study.tree.nodes.length);
    if (deleted > study.tree.length) [study.tree] = withoutLine(study.tree, deleted);
    const link = writeLink(study, { at: 0 });
    const again = withLines(read(link), new URLSearchParams(link).get("lines") ?? "");
    assert.deepEqual(again, study, link);
  }
});

test("moves are numbered as records number them, and a line knows where it left the game", () => {
  const study = read("#moves=CFbaA");
  assert.deepEqual(
    study.tree.nodes.map(({ number }) => number),
    [0, 1, 1, 1, 1, 2],
  );
  const { tree } = withLines(study, "2cB99A");
  assert.deepEqual([tree.nodes.length, branchOf(tree, 7)], [8, 2]);
});

test("deleting a line takes the lines within it, and no other", () => {
  const study = withLines(read("#moves=CFb"), "2cBa4D1A");
  assert.deepEqual([headOf(study.tree, 6), headOf(study.tree, 7)], [4, 7]);
  const [tree, moved] = withoutLine(study.tree, 4);
  assert.match(writeLink({ ...study, tree }), /moves=CFb&lines=1A$/);
  assert.deepEqual([moved(7), moved(8)], [2, 4]);
});

test("a malformed link names its fault", () => {
  const setup = (position) => `#setup=${encodeURIComponent(JSON.stringify({ game: game.name, position }))}`;
  for (const [link, fault] of [
    ["#setup=null", "unreadable"],
    ["#moves=C%00", "unreadable"],
    ["#rounds=many", "options"],
    ["#from=1-2-S", "board"],
    [setup({ ...board, pits: { south: row } }), "board"],
    [setup({ ...board, stores: { south: 1e9, north: 0 } }), "board"],
  ]) {
    assert.equal(read(link), fault, link);
  }
});
