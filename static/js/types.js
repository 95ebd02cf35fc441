// The shapes of docs/api.md. Only the type checker reads this file.

/** @typedef {"south" | "north"} Side */

/**
 * @typedef {object} Board
 * @property {Record<Side, number[]>} pits
 * @property {Record<Side, number>} stores
 * @property {Side | null} turn
 * @property {Record<Side, number>} [open]
 * @property {number} [round]
 */

/** @typedef {{side: Side, pit: number}} Move */

/**
 * @typedef {{type: "lift" | "four" | "sweep" | "refill", side: Side, pit: number, seeds: number}
 *   | {type: "sow", side: Side, pit: number | null}
 *   | {type: "capture", side: Side, pit: number, seeds: number, by: Side}
 *   | {type: "note", kind: string, side: Side}} Step
 */

/** @typedef {number | boolean | string | null} OptionValue */

/**
 * @typedef {{name: string, type: "number", min: number, max: number, default: number}
 *   | {name: string, type: "limit", min: number, max: number, default: number | null}
 *   | {name: string, type: "flag", default: boolean}
 *   | {name: string, type: "choice", values: string[], default: string}} GameOption
 */

/** @typedef {{name: string, pits: number, options: GameOption[], board: Board}} Game */

/**
 * @typedef {object} State
 * @property {number} version
 * @property {number} turn_id
 * @property {"waiting" | "playing" | "finished"} status
 * @property {string} watch_id
 * @property {string} mode
 * @property {string | null} level
 * @property {string} game
 * @property {Record<string, OptionValue>} options
 * @property {Board} board
 * @property {number[]} legal
 * @property {{side: Side, pit: number | null}[]} [landings] for each of `legal`, where its first lap ends
 * @property {Record<Side, string | null>} [names]
 * @property {Move | null} last_move
 * @property {{winner: Side | null, reason: string} | null} result
 */

/** @typedef {Move & {margin: number, proven: boolean}} ScoredMove */
/** @typedef {{turn_id: number, moves: ScoredMove[]}} Hint */
/** @typedef {{ply: number, board: Board, played: ScoredMove, best: ScoredMove}} Verdict */
/** @typedef {{total: number, next: number | null, plies: Verdict[]}} ReviewPage */

/** @typedef {{connected: Record<Side, boolean>, watchers: number}} Presence */
/** @typedef {{state: State, move?: Move, steps?: Step[]}} Update */

/**
 * @typedef {{type: "welcome", seats: Side[], state: State, presence: Presence, build: string}
 *   | ({type: "update"} & Update)
 *   | ({type: "presence"} & Presence)
 *   | {type: "heartbeat", version: number}
 *   | {type: "error", code: string, message: string}} ServerMessage
 */

/**
 * @typedef {{type: "hello", token?: string}
 *   | {type: "move", turn_id: number, pit: number}
 *   | {type: "name", name: string}
 *   | {type: "ping"}} ClientMessage
 */

export {};
