// A game and the lines that were tried in it, as plain data that never changes in place. A node is named by its index:
// 0 is the start, then come the game's own moves in order, and then all that were tried.

import type { Board, ListedMove, NewRoom, OptionValue, Outcome } from "../net/protocol.d.ts";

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

/** The tree without a tried move and all that follows it, and where each node went. One that is gone leads to the fork. */
export function withoutLine(tree: Tree, first: number): [Tree, (id: number) => number] {
  const gone = new Set([first]);
  // A node always comes after its parent.
  for (const [id, { parent }] of tree.nodes.entries()) if (gone.has(parent)) gone.add(id);
  const left = [...tree.nodes.keys()].filter((id) => !gone.has(id));
  const ids = new Map(left.map((id, at) => [id, at]));
  const moved = (id: number): number => ids.get(id) ?? tree.nodes[first].parent;
  const nodes = left.map((id) => {
    const { parent, next } = tree.nodes[id];
    return { ...tree.nodes[id], parent: moved(parent), next: next.filter((one) => !gone.has(one)).map(moved) };
  });
  return [{ ...tree, nodes }, moved];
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

/** The first move of the innermost line that a tried move is listed in. */
export function headOf({ nodes, length }: Tree, id: number): number {
  let at = id;
  while (nodes[at].parent > length && nodes[nodes[at].parent].next[0] === at) at = nodes[at].parent;
  return at;
}

/** Moves as a request names them. */
export function asRequested({ nodes }: Tree, path: number[]): NonNullable<NewRoom["moves"]> {
  const moves = path.map((id) => nodes[id]);
  return moves.flatMap(({ kind, pit }) => (kind === "count" ? [] : [kind === "sow" ? Number(pit) : { kind, pit }]));
}
