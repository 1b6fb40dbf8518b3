// The shapes of docs/protocol.md.

/** @typedef {{id: string, name: string, guest: boolean}} Player */
/** @typedef {{player: string | null, name: string | null, guest: boolean, engine: string | null, place?: number | null, wins?: number}} Seat */
/** @typedef {{id: number, seat: number, legal: string[], fouls?: import("../board/board.js").Fouls}} Turn */
/** @typedef {{initial: number, increment: number}} TimeControl */
/** @typedef {{left: number[], running: number | null, abort_in: number | null, paused: boolean}} Clocks */
/** @typedef {{winner: number | null, loser: number | null, reason: string, cells: string[] | null}} Result */
/** @typedef {"draw" | "takeback" | "rematch"} Offer */

/**
 * @typedef {object} Game
 * @property {number} number
 * @property {string[]} moves
 * @property {string[]} cells
 * @property {(string | null)[]} notes
 * @property {number} opening
 * @property {boolean} assisted
 * @property {Clocks | null} clocks
 * @property {Result | null} result
 * @property {Turn | null} turn
 */

/**
 * @typedef {object} Snapshot
 * @property {number} version
 * @property {string} code
 * @property {string} variant
 * @property {string} title
 * @property {"waiting" | "playing" | "finished" | "closed"} status
 * @property {"cancelled" | "expired" | "operator" | null} closure
 * @property {{offers: string[], chat: string}} policy
 * @property {"private" | "public"} visibility
 * @property {boolean} rotate
 * @property {boolean} rated
 * @property {TimeControl | null} clock
 * @property {string | null} host
 * @property {string[]} starting_moves
 * @property {Seat[]} seats
 * @property {number} spectators
 * @property {number[]} rematch
 * @property {{draw: number[], takeback: number[]}} offers
 * @property {Game | null} game
 */

/**
 * @typedef {object} MoveEvent
 * @property {number} version
 * @property {string} move
 * @property {string} cell
 * @property {string | null} note
 * @property {Clocks | null} clocks
 * @property {Result | null} result
 * @property {Turn | null} turn
 */

/**
 * @typedef {object} Presence
 * @property {number} spectators
 * @property {Player[]} watchers
 * @property {{id: string, online: boolean, claim_in: number | null}[]} players
 */

/** @typedef {{id: number, author: Player, text: string, spectator: boolean}} ChatLine */

export {};
