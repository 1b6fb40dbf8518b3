// The engine's answers, as docs/analysis.md describes them.

/** @typedef {Wire.MoveVerdict} Verdict */
/** @typedef {Wire.WeighedMoves} Verdicts */
/** @typedef {Wire.Judgement["mark"]} MarkName */
/** @typedef {Wire.Judgement} Judgement */
/** @typedef {Wire.Retry} Retry */
/** @typedef {Wire.ReviewedGame} Review */
/** @typedef {Wire.Facts} Facts */

export {};
