// How a judged move is named and explained.

import { capitalised, verdictWords } from "../analysis/verdicts.js";
import { spokenMove } from "../board/notation.js";
import { h } from "../ui/dom.js";

/** @import { Judgement, MarkName } from "../analysis/types.js" */

/** @type {Record<MarkName, {word: string, sign: string, tone: string}>} */
export const MARKS = {
  best: { word: "Best", sign: "✓", tone: "good" },
  slower: { word: "Slower", sign: "?!", tone: "accent" },
  mistake: { word: "Mistake", sign: "?", tone: "warn" },
  blunder: { word: "Blunder", sign: "??", tone: "bad" },
};

/** @type {Record<string, string>} */
const CHANGES = {
  "win draw": "This lets a won game slip to a draw.",
  "win loss": "This turns a won game into a lost one.",
  "draw loss": "This turns a drawn game into a lost one.",
};

/** @param {Judgement | null | undefined} judgement */
export function isCostly(judgement) {
  return judgement?.mark === "mistake" || judgement?.mark === "blunder";
}

/** @param {MarkName} mark */
export function markSign(mark) {
  return h("span", { class: `mark-sign ${MARKS[mark].tone}`, "aria-hidden": "true" }, MARKS[mark].sign);
}

/**
 * What the move did, without giving away a better one.
 * @param {Judgement} judgement
 */
export function explanation({ mark, forced, played, best }) {
  const effect = `It ${verdictWords(played)}.`;
  if (forced) return `The only move. ${effect}`;
  if (mark === "best") {
    if (played.outcome === "loss") return `The game was lost already, and nothing holds out longer. ${effect}`;
    return played.outcome ? `Nothing was better. ${effect}` : `The engine saw nothing much better. ${effect}`;
  }
  if (played.outcome !== null && played.outcome === best.outcome) {
    return played.outcome === "win" ? `It still ${verdictWords(played)}, but there was a faster way.` : `The game was lost already, but this hurries the end. ${effect}`;
  }
  const change = CHANGES[`${best.outcome} ${played.outcome}`];
  if (change) return played.outcome === "loss" ? `${change} ${effect}` : change;
  return `${effect} The best move ${verdictWords(best)}.`;
}

/** @param {Judgement} judgement */
export function betterWords({ best }) {
  return `${capitalised(spokenMove(best.move))} was better: it ${verdictWords(best)}.`;
}
