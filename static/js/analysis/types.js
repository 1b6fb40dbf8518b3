// The engine's answers, as docs/analysis.md describes them.

/**
 * @typedef {object} Verdict A move, from the side of whoever makes it.
 * @property {string} move
 * @property {string} cell
 * @property {"win" | "draw" | "loss" | null} outcome Null unless it is proven.
 * @property {number | null} turns The N of "wins in N", where that is known.
 * @property {boolean} exact If not, `turns` means "at most".
 * @property {number} value From −1 to 1.
 * @property {number} chance From 0 to 100, a draw counting as a share of a win.
 */

/**
 * @typedef {object} Verdicts
 * @property {number} seat
 * @property {Verdict[]} verdicts Best first.
 * @property {string[]} best
 * @property {string[]} line
 * @property {string | null} assumption
 */

/** @typedef {"best" | "slower" | "mistake" | "blunder"} MarkName */

/**
 * @typedef {object} Judgement
 * @property {MarkName} mark
 * @property {boolean} proven Whether the mark is. The move's own outcome may be proven without it.
 * @property {boolean} forced
 * @property {Verdict} played
 * @property {Verdict} best
 * @property {string[]} line The better line, if a move is better.
 * @property {number} depth
 */

/** @typedef {Judgement & {passed: boolean}} Retry */

/**
 * @typedef {object} Review
 * @property {(Judgement | null)[]} moves Null for the moves of the starting position.
 * @property {(number | null)[]} accuracy
 * @property {number | null} turning_point An index into `moves`.
 * @property {(number | null)[]} costliest For each seat, an index into `moves`.
 * @property {string | null} assumption
 */

/**
 * @typedef {object} Facts What the rules say about a position.
 * @property {string[]} legal
 * @property {import("../board/board.js").Fouls} [fouls]
 * @property {{cell: string, seat: number}[]} threats
 * @property {{winner: number | null, cells: string[]} | null} result
 */

export {};
