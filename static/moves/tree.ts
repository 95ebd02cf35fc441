// A game and the lines that were tried in it, as plain data that never changes in place. A node is named by its index:
// 0 is the start, then come the game's own moves in order, and then all that were tried.

import type { Board, ListedMove, OptionValue, Outcome } from "../net/protocol.d.ts";

/** A move, or the count that ended a game. */
export type Play = Omit<ListedMove, "kind"> & { kind: ListedMove["kind"] | "count" };

export interface Start {
  game: string;
  options: Record<string, OptionValue>;
  position: Board;
}

/** `number` is the one that a record gives it. */
export type Node = Play & { parent: number; number: number; next: number[] };

export interface Tree {
  start: Start;
  nodes: Node[];
  /** How many are the game's own moves. */
  length: number;
}

export const isSame = (one: Play, other: Play): boolean => one.kind === other.kind && one.pit === other.pit;

/** Adds to `nodes`, but changes no node. It gives the node that the move leads to. */
function grow(nodes: Node[], parent: number, move: Play): number {
  const before = nodes[parent];
  const known = before.next.find((id) => isSame(nodes[id], move));
  if (known) return known;
  const { side, pit, kind, round, written } = move;
  const isNewTurn = parent === 0 || (side === nodes[0].side && side !== before.side);
  nodes[parent] = { ...before, next: [...before.next, nodes.length] };
  return (
    nodes.push({ side, pit, kind, round, written, parent, number: before.number + Number(isNewTurn), next: [] }) - 1
  );
}

/** The tree with a line of moves after a node, and the node at that line's end. What is already there is not repeated. */
export function withLine(tree: Tree, parent: number, moves: Play[]): [Tree, number] {
  const nodes = [...tree.nodes];
  const last = moves.reduce((id, move) => grow(nodes, id, move), parent);
  return [{ ...tree, nodes }, last];
}

/** Adds moves to the game itself, before any line has been tried. */
export function extended(tree: Tree, moves: Play[]): Tree {
  const [longer, length] = withLine(tree, tree.length, moves);
  return { ...longer, length };
}

export function makeTree({
  game,
  options,
  position,
  moves,
  result,
}: Start & { moves: Play[]; result?: Outcome | null }): Tree {
  const root: Node = {
    side: position.turn ?? "south",
    pit: null,
    kind: "sow",
    round: position.round,
    parent: 0,
    number: 0,
    next: [],
  };
  const { side, round } = moves[moves.length - 1] ?? root;
  const count: Play[] = result?.reason === "count" ? [{ side, round, pit: null, kind: "count" }] : [];
  return extended({ start: { game, options, position }, nodes: [root], length: 0 }, [...moves, ...count]);
}

/** The nodes from the first move to this one. */
export function pathTo({ nodes }: Tree, id: number): number[] {
  const path = [];
  for (let at = id; at > 0; at = nodes[at].parent) path.push(at);
  return path.reverse();
}

/** The nodes that follow this one on its own line. */
export function lineFrom({ nodes }: Tree, id: number, most = Infinity): number[] {
  const line = [];
  for (let at = nodes[id].next[0]; at && line.length < most; at = nodes[at].next[0]) line.push(at);
  return line;
}

/** The node of the game itself at which a line left it. */
export function branchOf(tree: Tree, id: number): number {
  let at = id;
  while (at > tree.length) at = tree.nodes[at].parent;
  return at;
}
