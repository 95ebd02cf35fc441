// A game and the lines that were tried in it, as plain data. A node is named by its index: 0 is the start, then come
// the game's own moves in order, and then all that were tried.

/** @import { Board, ListedMove, OptionValue, Outcome } from "../protocol.js" */

/**
 * @typedef {Omit<ListedMove, "kind"> & {kind: ListedMove["kind"] | "count"}} Play a move, or the count that ended a game
 * @typedef {{game: string, options: Record<string, OptionValue>, position: Board}} Start
 * @typedef {Play & {parent: number, number: number, next: number[]}} Node `number` is the one that a record gives it
 * @typedef {{start: Start, nodes: Node[], length: number}} Tree `length` counts the game's own moves
 */

/** @param {Start & {moves: Play[], result?: Outcome | null}} game */
export function makeTree({ game, options, position, moves, result }) {
  /** @type {Node} */
  const root = {
    side: position.turn ?? "south",
    pit: null,
    kind: "sow",
    round: position.round,
    parent: 0,
    number: 0,
    next: [],
  };
  /** @type {Tree} */
  const tree = { start: { game, options, position }, nodes: [root], length: 0 };
  for (const move of moves) extend(tree, move);
  const { side, round } = tree.nodes[tree.length];
  if (result?.reason === "count") extend(tree, { side, round, pit: null, kind: "count" });
  return tree;
}

/**
 * Adds a move to the game itself, before any line has been tried.
 * @param {Tree} tree
 * @param {Play} move
 */
export function extend(tree, move) {
  tree.length = addMove(tree, tree.length, move);
}

/** @type {(one: Play, other: Play) => boolean} */
export const isSame = (one, other) => one.kind === other.kind && one.pit === other.pit;

/**
 * @param {Tree} tree
 * @param {number} parent
 * @param {Play} move
 * @returns {number} the node that the move leads to, which is new only if it was never played there
 */
export function addMove({ nodes }, parent, move) {
  const before = nodes[parent];
  const known = before.next.find((id) => isSame(nodes[id], move));
  if (known) return known;
  const { side, pit, kind, round } = move;
  const isNewTurn = parent === 0 || (side === nodes[0].side && side !== before.side);
  before.next.push(nodes.length);
  return nodes.push({ side, pit, kind, round, parent, number: before.number + Number(isNewTurn), next: [] }) - 1;
}

/**
 * The nodes from the first move to this one.
 * @param {Tree} tree
 * @param {number} id
 */
export function pathTo({ nodes }, id) {
  const path = [];
  for (let at = id; at > 0; at = nodes[at].parent) path.push(at);
  return path.reverse();
}

/**
 * The nodes that follow this one on its own line.
 * @param {Tree} tree
 * @param {number} id
 */
export function lineFrom({ nodes }, id, most = Infinity) {
  const line = [];
  for (let at = nodes[id].next[0]; at && line.length < most; at = nodes[at].next[0]) line.push(at);
  return line;
}

/**
 * The node of the game itself at which a line left it.
 * @param {Tree} tree
 * @param {number} id
 */
export function branchOf(tree, id) {
  return Math.max(
    0,
    ...pathTo(tree, id)
      .filter((at) => at <= tree.length)
      .slice(-1),
  );
}
