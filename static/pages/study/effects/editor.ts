// What the editor cannot do without the rules.

import { faultOf } from "../../../net/api.ts";
import { ask } from "../../../net/ask.ts";
import type { HistoryPage } from "../../../net/protocol.d.ts";
import { goTo } from "../../../ui/back.ts";
import { boardOf, editorLink, seedsOf } from "../state/editor.ts";
import type { Editor, StudyStore } from "../state/page.ts";

/** Gives what has changed once it is done. */
async function runErrand({ errand, game, options, draft }: Editor): Promise<Partial<Editor>> {
  const setUp = (changes: object): Promise<HistoryPage> =>
    ask("play", { game: game.name, options, moves: [], ...changes });
  if (errand?.kind !== "restart") return setUp({ position: boardOf(draft) }).then(() => ({}));
  const { ifStartOf } = errand;
  const [{ board }, before] = await Promise.all([setUp({}), ifStartOf && setUp({ options: ifStartOf })]);
  const isOwnWork = before && `${seedsOf(before.board)}` !== `${seedsOf(boardOf(draft))}`;
  return isOwnWork ? {} : { draft: { ...board, turn: draft.turn } };
}

export function followEditor(store: StudyStore): void {
  store.watch(
    ({ screen }) => screen.kind === "editor" && screen.errand && screen,
    async (editor, signal) => {
      const change = await runErrand(editor).catch((error): Partial<Editor> => ({ flaw: faultOf(error) }));
      if (signal.aborted) return;
      store.dispatch({ type: "edit", change });
      if (editor.errand?.kind === "finish" && !change.flaw) goTo(`study${editorLink(editor)}`);
    },
  );
}
