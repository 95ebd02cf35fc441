import type { JSX } from "preact";
import { Board } from "../../../board/board.tsx";
import { type MarkField, markFields, numberOf, rangeOf, setNumber } from "../../../board/marks.ts";
import { SIDES } from "../../../board/position.ts";
import { LAST_ROUND, MOST_SEEDS } from "../../../moves/link.ts";
import type { OptionValue, Board as Position, Side } from "../../../net/protocol.d.ts";
import { goTo } from "../../../ui/back.ts";
import { Button, Field, Problem, Segments } from "../../../ui/controls.tsx";
import { OptionField } from "../../../ui/options.tsx";
import { pitLabel, sideLabel } from "../../../words/notation.ts";
import { faultText, t } from "../../../words/texts.ts";
import { boardOf, chosenSeeds, seedsOf } from "../state/editor.ts";
import type { Editor, EditorEvent } from "../state/page.ts";
import { useStudy } from "./context.ts";
import { Stepper } from "./stepper.tsx";

/** What a key does to the chosen hollow, while the board has the focus. */
function eventFor({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent, now: number): EditorEvent | null {
  if (ctrlKey || metaKey || altKey || !(target as Element).closest(".board")) return null;
  if (/^\d$/.test(key)) return { type: "digit", digit: key };
  const seeds = { "+": now + 1, "=": now + 1, "-": now - 1, Delete: 0, Backspace: 0 }[key];
  return seeds === undefined ? null : { type: "seeds", seeds };
}

/** All that a position has besides its seeds. */
function Terms({ editor: { game, options, draft, errand } }: { editor: Editor }): JSX.Element {
  const [{ games }, dispatch] = useStudy();
  const redraft = (change: Partial<Position>): void =>
    dispatch({ type: "edit", change: { draft: { ...draft, ...change } } });
  const mark = (field: MarkField, side: Side, number: number): void => {
    const marks = { [field]: draft[field] };
    setNumber(marks, field, side, number);
    redraft(marks);
  };
  const choose = (name: string, value: OptionValue): void => {
    const restart = errand?.kind === "restart" ? errand : ({ kind: "restart", ifStartOf: options } as const);
    dispatch({ type: "edit", change: { options: { ...options, [name]: value }, errand: restart } });
  };
  return (
    <>
      <Segments<Side | null>
        legend={t("setup.turn")}
        choices={SIDES.map((value) => ({ value, label: sideLabel(game.name, value) }))}
        chosen={draft.turn}
        onChoose={(turn) => redraft({ turn })}
      />
      {markFields(game.board).flatMap((field) =>
        SIDES.map((side) => (
          <Stepper
            key={`${field}-${side}`}
            name={`${field}-${side}`}
            label={t(`setup.${field}`, { name: t(`name.${side}`) })}
            value={numberOf(draft, field, side)}
            range={rangeOf(field, game.pits)}
            onChange={(number) => mark(field, side, number)}
          />
        )),
      )}
      {draft.round && (
        <Stepper
          name="round"
          label={t("setup.round")}
          value={draft.round}
          range={[1, LAST_ROUND]}
          onChange={(round) => redraft({ round })}
        />
      )}
      <Field label={t("setup.game")}>
        <select
          name="game"
          value={game.name}
          onChange={({ currentTarget }) => goTo(`study#game=${currentTarget.value}&edit=1`)}
        >
          {games?.map(({ name }) => (
            <option key={name} value={name}>
              {t(`game.${name}`)}
            </option>
          ))}
        </select>
      </Field>
      {game.options.map((option) => (
        <OptionField
          key={option.name}
          option={option}
          value={options[option.name]}
          onChoose={(value) => choose(option.name, value)}
        />
      ))}
    </>
  );
}

export function EditorView({ editor }: { editor: Editor }): JSX.Element {
  const [, dispatch] = useStudy();
  const [{ game, draft, chosen, flaw }, board] = [editor, boardOf(editor.draft)];
  const edit = (change: Partial<Editor>): void => dispatch({ type: "edit", change });
  const empty = draft.pits.south.map(() => 0);
  const cleared = { ...draft, pits: { south: empty, north: empty }, stores: { south: 0, north: 0 } };
  const place = { name: t(`name.${chosen.side}`), pit: pitLabel(game.name, chosen) };
  const onKeyDown = (key: KeyboardEvent): void => {
    const event = eventFor(key, chosenSeeds(editor));
    if (!event) return;
    key.preventDefault();
    dispatch(event);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the board's own buttons.
    <div class="desk editor" data-game={game.name} onKeyDown={onKeyDown}>
      <div class="players">
        <h1>{t("study.setup")}</h1>
        <Button look="primary" action="done" onPress={() => edit({ errand: { kind: "finish" } })}>
          {t("setup.done")}
        </Button>
      </div>
      <Board
        use="editor"
        board={board}
        reader={{ game: game.name, seats: [] }}
        marks={{ chosen }}
        onChoose={(chosen) => edit({ chosen })}
      />
      <div class="steps">
        <Stepper
          name="count"
          label={t(chosen.pit === null ? "setup.store" : "setup.pit", place)}
          value={chosenSeeds(editor)}
          range={[0, MOST_SEEDS]}
          onChange={(seeds) => dispatch({ type: "seeds", seeds })}
        />
      </div>
      <div class="notes">
        <Problem text={flaw && faultText(flaw, game.name)} />
        <p class="quiet">{t("setup.help")}</p>
        <div class="ways">
          <p class="quiet total" role="status">
            {t("setup.total", { count: seedsOf(board).reduce((sum, seeds) => sum + seeds) })}
          </p>
          <Button action="clear" onPress={() => edit({ draft: cleared })}>
            {t("setup.clear")}
          </Button>
          <Button action="reset" onPress={() => edit({ errand: { kind: "restart" } })}>
            {t("setup.reset")}
          </Button>
        </div>
        <Terms editor={editor} />
      </div>
    </div>
  );
}
