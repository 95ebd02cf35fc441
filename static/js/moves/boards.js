/** @import { HistoryPage, PlayedMove } from "../protocol.js" */
/** @import { Tree } from "./tree.js" */

import { request } from "../api.js";
import { lineFrom, pathTo } from "./tree.js";

/** A long relay has hundreds of steps, so a page of few moves is already large. */
const PAGE_MOVES = 20;
const MOST_KEPT = 400;
/** A longer line is sent from the start of its round, where the board alone is the whole position. */
const LONG_LINE = 400;

/**
 * Moves as a request names them.
 * @param {Tree} tree
 * @param {number[]} path
 */
export function written({ nodes }, path) {
  const moves = path.map((id) => nodes[id]);
  return moves.flatMap(({ kind, pit }) => (kind === "count" ? [] : [kind === "sow" ? Number(pit) : { kind, pit }]));
}

/** The boards and steps of a tree's nodes, as the server plays them. */
export class Boards {
  #tree;
  /** @type {Map<number, Promise<PlayedMove>>} the oldest first */
  #kept = new Map();

  /** @param {Tree} tree */
  constructor(tree) {
    this.#tree = tree;
  }

  /**
   * @param {number} id
   * @returns {Promise<PlayedMove>} the move that leads to a node. The start has only its board
   */
  get(id) {
    const kept = this.#kept.get(id);
    if (kept) return kept;
    const before = pathTo(this.#tree, id);
    const from = Math.max(0, before.length - PAGE_MOVES / 2);
    const path = [...before, ...lineFrom(this.#tree, id, PAGE_MOVES / 2)];
    const counted = this.#tree.nodes[path[path.length - 1]]?.kind === "count";
    /** @type {Promise<HistoryPage>} */
    const page = request("play", {
      ...this.#tree.start,
      moves: written(this.#tree, path),
      counted,
      from,
      actions: true,
    });
    const ids = from === 0 ? [0, ...path] : path.slice(from);
    for (const [index, one] of ids.entries()) {
      const ply = page.then(({ board, actions, plies }) =>
        one === 0 ? { board, actions, steps: [] } : plies[index - Number(from === 0)],
      );
      if (this.#kept.has(one)) ply.catch(() => {});
      else this.#keep(one, ply);
    }
    return this.get(id);
  }

  /**
   * The whole position at a node, with all that its board does not show, as a request names it.
   * @param {number} id
   */
  async lineTo(id) {
    const { start } = this.#tree;
    const path = pathTo(this.#tree, id);
    if (path.length > LONG_LINE && start.position.round) {
      for (let at = path.length - 1; at > 0; at--) {
        const [before, { board }] = await Promise.all([this.get(path[at - 1]), this.get(path[at])]);
        if (before.board.round !== board.round) return { ...start, position: board, path: path.slice(at + 1) };
      }
    }
    return { ...start, path };
  }

  /**
   * @param {number} id
   * @param {number[]} [more] nodes that follow it
   */
  async requestFor(id, more = []) {
    const { path, ...start } = await this.lineTo(id);
    return { ...start, moves: written(this.#tree, [...path, ...more]) };
  }

  /**
   * @param {number} id
   * @param {Promise<PlayedMove>} ply
   */
  #keep(id, ply) {
    this.#kept.set(id, ply);
    ply.catch(() => this.#kept.delete(id));
    const [oldest] = this.#kept.keys();
    if (this.#kept.size > MOST_KEPT) this.#kept.delete(oldest);
  }
}
