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

/** @typedef {{side: Side, pit: number}} Move a pit to sow or to mark */
/** @typedef {{side: Side, pit: number, kind: "sow" | "claim"} | {side: Side, pit: null, kind: "swap"}} Played */
/** @typedef {{type: "move" | "claim", pit: number} | {type: "swap"}} Act a move, without its `turn_id` */

/**
 * @typedef {{type: "lift" | "four" | "sweep" | "refill", side: Side, pit: number, seeds: number}
 *   | {type: "sow", side: Side, pit: number | null}
 *   | {type: "capture", side: Side, pit: number, seeds: number, by: Side}
 *   | {type: "swap"}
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

/** @typedef {"takeback" | "draw" | "count" | "rematch"} OfferKind */
/** @typedef {{kind: OfferKind, by: Side}} Offer */
/** @typedef {OfferKind | "resign" | "chat" | "free_seat"} Permission */
/** @typedef {{winner: Side | null, reason: "seeds" | "resign" | "time" | "draw" | "count"}} Result */
/** @typedef {{minutes: number, increment: number}} TimeControl */
/** @typedef {TimeControl & {left_ms: Record<Side, number>, running: Side | null, starts_in_ms: number}} Clock */
/** @typedef {{version: number, side: Side, text?: string, phrase?: string}} ChatLine */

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
 * @property {Played | null} last_move
 * @property {Result | null} result
 * @property {number} keep_days
 * @property {number} game_number
 * @property {number} ply
 * @property {Record<Side | "draws", number>} score
 * @property {Offer | null} offer
 * @property {Record<Side, Permission[]>} may
 * @property {boolean} swappable
 * @property {number[]} claimable
 * @property {Clock | null} clock
 * @property {Record<Side, boolean>} muted
 * @property {{side: Side, code: string} | null} seat_request
 * @property {Record<Side, number[]>} keys
 */

/** @typedef {Played & {margin: number, proven: boolean}} ScoredMove */
/** @typedef {{turn_id: number, moves: ScoredMove[]}} Hint */
/** @typedef {{ply: number, board: Board, played: ScoredMove, best: ScoredMove}} Verdict */
/** @typedef {{total: number, next: number | null, plies: Verdict[]}} ReviewPage */

/** @typedef {{connected: Record<Side, boolean>, watchers: number}} Presence */
/** @typedef {{state: State, move?: Played, steps?: Step[]}} Update */

/**
 * @typedef {{type: "welcome", seats: Side[], key: number | null, state: State, presence: Presence, build: string,
 *     chat?: ChatLine[]}
 *   | {type: "chat", lines: ChatLine[]}
 *   | ({type: "update"} & Update)
 *   | ({type: "presence"} & Presence)
 *   | {type: "heartbeat", version: number}
 *   | {type: "error", code: string, message: string}} ServerMessage
 */

/**
 * @typedef {{type: "resign" | "free_seat" | "delete_room"}
 *   | {type: "offer", kind: OfferKind}
 *   | {type: "answer", kind: OfferKind, accept: boolean}
 *   | {type: "chat", text?: string, phrase?: string}
 *   | {type: "mute", muted: boolean}
 *   | {type: "admit", code: string, accept: boolean}
 *   | {type: "revoke", key: number}} Command what a player asks for besides moves
 */

/**
 * @typedef {{type: "hello", token?: string}
 *   | (Act & {turn_id: number})
 *   | Command
 *   | {type: "name", name: string}
 *   | {type: "ping"}} ClientMessage
 */

/**
 * An error as the API writes it. Only a record's has the last three fields.
 * @typedef {{code: string, message?: string, reason?: string, move?: number | null, text?: string | null}} Fault
 */

export {};
