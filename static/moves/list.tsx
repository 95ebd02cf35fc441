import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { opposite } from "../board/position.ts";
import { moveText } from "../words/notation.ts";
import { t } from "../words/texts.ts";
import { ownerOf, type Reader } from "../words/voice.ts";
import { branchOf, lineFrom, type Tree } from "./tree.ts";

/** A match may have thousands of moves, so only a part of this many is drawn, with the parts on either side. */
const PART = 100;

interface MoveListProps {
  tree: Tree;
  current: number;
  reader: Reader;
  /** Such as "?" for a mistake. */
  markOf?: (id: number) => string;
  onPick: (id: number) => void;
}

/** Only the list scrolls, and only if it must, so that the next move is still under the finger. */
function bringIntoView(list: HTMLElement): void {
  const here = list.querySelector<HTMLElement>("[aria-current]");
  if (!here) return;
  if (list.contains(document.activeElement)) here.focus({ preventScroll: true });
  const least = here.offsetTop + 2 * here.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, least), here.offsetTop - 2 * here.offsetHeight);
}

/** A game's moves as its record numbers them, each a button, with the lines that were tried beneath. */
export function MoveList({ tree, current, reader, markOf = () => "", onPick }: MoveListProps): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Not from under a finger that is choosing.
    if (list.current && !list.current.matches(":active")) bringIntoView(list.current);
  }, [current, tree.nodes.length]);

  const { nodes, length } = tree;
  const from = Math.max(0, Math.floor(branchOf(tree, current) / PART) - 1) * PART;
  const to = Math.min(length, from + 3 * PART);
  const move = (id: number, text = moveText(reader.game, nodes[id]) + markOf(id)): JSX.Element => (
    <button
      key={id}
      type="button"
      class="move"
      data-move={id}
      data-mark={markOf(id) || undefined}
      aria-current={id === current || undefined}
      onClick={() => onPick(id)}
    >
      {text}
    </button>
  );
  /** The other moves that were tried in a node's place. */
  const others = (id: number): number[] => {
    const [first, ...rest] = nodes[nodes[id].parent].next;
    return first === id ? rest : [];
  };
  const line = (first: number): JSX.Element => (
    <div key={`line ${first}`} class="line">
      {[first, ...lineFrom(tree, first)].flatMap((id) => {
        const { number, parent } = nodes[id];
        return [id === first || number !== nodes[parent].number ? `${number}.` : "", move(id), ...others(id).map(line)];
      })}
    </div>
  );

  // With no game, what is tried first is the main line.
  const shown = length > 0 ? Array.from({ length: to - from }, (_, at) => from + at + 1) : lineFrom(tree, 0);
  const turns: number[][] = [];
  for (const id of shown) {
    const { number, round, parent } = nodes[id];
    const goesOn =
      turns.length > 0 &&
      number === nodes[parent].number &&
      round === nodes[parent].round &&
      others(parent).length === 0;
    if (goesOn) turns[turns.length - 1].push(id);
    else turns.push([id]);
  }
  const sides = [nodes[0].side, opposite(nodes[0].side)];
  const turn = (ids: number[]): (JSX.Element | false)[] => {
    const { number, round, parent } = nodes[ids[0]];
    return [
      Boolean(round && round !== nodes[parent].round) && (
        <p key={`round ${round}`} class="round">
          {t("moves.round", { round: round ?? 1 })}
        </p>
      ),
      <div key={`turn ${ids[0]}`} class="turn">
        <small>{number}.</small>
        {sides.map((side) => (
          <span key={side}>{ids.filter((id) => nodes[id].side === side).map((id) => move(id))}</span>
        ))}
      </div>,
      ...ids.flatMap(others).map(line),
    ];
  };
  return (
    <div class="move-list" role="group" aria-label={t("moves.heading")} ref={list}>
      <div class="columns">
        {sides.map((side) => (
          <bdi key={side}>{ownerOf(side, reader)}</bdi>
        ))}
      </div>
      {move(from, t(from ? "moves.earlier" : "moves.start"))}
      {turns.flatMap(turn)}
      {/* What was tried after the game's end is no part of the game. */}
      {to < length ? move(to + 1, t("moves.later")) : length > 0 && nodes[length].next.slice(0, 1).map(line)}
    </div>
  );
}
