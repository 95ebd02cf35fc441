import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { isMeantElsewhere } from "../board/keyboard.ts";
import { Tool } from "../ui/controls.tsx";
import { t } from "../words/texts.ts";
import { lineFrom, type Tree } from "./tree.ts";

const KEYS = { first: "Home", back: "ArrowLeft", forward: "ArrowRight", last: "End" } as const;

type Way = keyof typeof KEYS;

const WAYS = Object.keys(KEYS) as Way[];

interface StepsProps {
  tree: Tree;
  cursor: number;
  /** The buttons to show. The keys work for all. */
  ways?: Way[];
  /** With `sows` the move should be played out, and not only its board shown. */
  onGo: (id: number, sows: boolean) => void;
}

function targetOf(way: Way, tree: Tree, cursor: number): number {
  const { parent, next } = tree.nodes[cursor];
  if (way !== "last") return { first: 0, back: parent, forward: next[0] ?? cursor }[way];
  return cursor < tree.length ? tree.length : (lineFrom(tree, cursor).pop() ?? cursor);
}

/** Steps through a tree, by buttons or by the arrows, Home and End. */
export function Steps({ tree, cursor, ways = WAYS, onGo }: StepsProps): JSX.Element {
  const go = (way: Way): void => {
    const id = targetOf(way, tree, cursor);
    if (id !== cursor) onGo(id, way === "forward");
  };
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const way = WAYS.find((one) => KEYS[one] === event.key);
      if (!way || isMeantElsewhere(event)) return;
      event.preventDefault();
      go(way);
    };
    addEventListener("keydown", onKey, true);
    return () => removeEventListener("keydown", onKey, true);
  });
  return (
    <>
      {ways.map((way) => (
        <Tool
          key={way}
          action={way}
          icon={way}
          label={t(`moves.${way}`)}
          isIdle={targetOf(way, tree, cursor) === cursor}
          onPress={() => go(way)}
        />
      ))}
    </>
  );
}
