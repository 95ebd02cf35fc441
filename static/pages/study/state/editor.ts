// Setting a position by hand.

import { markAt, setMark } from "../../../board/marks.ts";
import { positionOf, SIDES } from "../../../board/position.ts";
import { MOST_SEEDS, type Study, studyOf, writeLink } from "../../../moves/link.ts";
import { pathTo } from "../../../moves/tree.ts";
import type { Board, ErrorBody } from "../../../net/protocol.d.ts";
import type { Analysis, Editor, StudyEvent } from "./page.ts";

/** A second digit within this time extends the first: 1 and then 2 make 12. */
const TYPING_MS = 1000;

export function startEditor({ game, tree: { start } }: Study, flaw: ErrorBody | null = null): Editor {
  const { options, position: draft } = start;
  return { kind: "editor", game, options, draft, chosen: { side: "south", pit: 0 }, typed: null, errand: null, flaw };
}

/** The editor's address for the board on show, or for the game's start once it is over. */
export function setupLink({ game, tree, shown, cursor }: Analysis): string {
  const { options, position } = tree.start;
  if (shown?.id !== cursor || !shown.board.turn) return writeLink(studyOf(game, tree.start), { edit: 1 });
  // A board does not show that the opener's first turn is over, so the pie rule would offer its swap a second time.
  const movers = [...pathTo(tree, cursor).map((id) => tree.nodes[id].side), shown.board.turn];
  const spent = options.pie && movers.some((side) => side !== position.turn) ? { pie: false } : null;
  return writeLink(studyOf(game, { options: { ...options, ...spent }, position: shown.board }), { edit: 1 });
}

/** The position that has been set. A marked pit holds no seeds. */
export function boardOf(draft: Board): Board {
  const [south, north] = SIDES.map((side) =>
    draft.pits[side].map((seeds, pit) => (markAt(draft, { side, pit }) ? 0 : seeds)),
  );
  return { ...draft, pits: { south, north } };
}

export const editorLink = ({ game, options, draft }: Editor, more = {}): string =>
  writeLink(studyOf(game, { options, position: boardOf(draft) }), more);

export const seedsOf = ({ pits, stores }: Board): number[] => SIDES.flatMap((side) => [...pits[side], stores[side]]);

export function chosenSeeds({ draft, chosen: { side, pit } }: Editor): number {
  return pit === null ? draft.stores[side] : boardOf(draft).pits[side][pit];
}

function withSeeds({ draft: before, chosen: { side, pit } }: Editor, wanted: number): Board {
  const [draft, seeds] = [positionOf(before), Math.min(MOST_SEEDS, Math.max(0, wanted))];
  if (pit === null) draft.stores[side] = seeds;
  else draft.pits[side][pit] = seeds;
  if (pit !== null && seeds > 0) setMark(draft, { side, pit, mark: null });
  return draft;
}

export function reduceEditor(editor: Editor, event: StudyEvent, now: number): Editor {
  // A change overtakes whatever the server was being asked, and whatever it found wrong.
  const changed = { ...editor, typed: null, errand: null, flaw: null };
  switch (event.type) {
    case "edit":
      return { ...changed, ...event.change };
    case "seeds":
      return { ...changed, draft: withSeeds(editor, event.seeds) };
    case "digit": {
      const earlier = editor.typed && now - editor.typed.time < TYPING_MS ? editor.typed.digits : "";
      const digits = (earlier + event.digit).slice(-3);
      return { ...changed, draft: withSeeds(editor, Number(digits)), typed: { digits, time: now } };
    }
    default:
      return editor;
  }
}
