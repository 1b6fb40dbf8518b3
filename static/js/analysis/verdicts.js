// Verdicts as words, as badges on the board, and as the legend that explains them.

import { spokenMove } from "../board/notation.js";
import { BADGE_OUTLINES, SEAT_SHAPES } from "../board/shapes.js";
import { h, seatMark, svg } from "../ui/dom.js";

/** @import { Badge } from "../board/shapes.js" */
/** @import { Verdict, Verdicts } from "./types.js" */

export const SHAPE_NAMES = SEAT_SHAPES.map((shape) => shape[0].toUpperCase() + shape.slice(1));

// With more estimates than this on the board, the weaker ones step back.
const PROMINENT = 12;
const VERBS = { win: "wins", draw: "draws", loss: "loses" };
const CAPTIONS = { win: "win", draw: "draw", loss: "lose" };

/**
 * A move at the start of a sentence.
 * @param {string} move
 */
export function moveName(move) {
  return spokenMove(move) === move ? `Square ${move}` : `Column ${move}`;
}

/**
 * What a move does, to follow its name: "wins in 3", "draws", "gives a winning chance of about 60%".
 * @param {Verdict} verdict
 */
export function verdictWords({ outcome, turns, exact, chance }) {
  if (outcome === null) return `gives a winning chance of about ${chance}%`;
  if (outcome === "win" && turns === 1) return "wins at once";
  return turns ? `${VERBS[outcome]} in ${exact ? "" : "at most "}${turns}` : VERBS[outcome];
}

/**
 * @param {Verdict} verdict
 * @param {boolean} best
 * @param {string} side Whose move it is.
 * @returns {Badge}
 */
export function badgeFor(verdict, best, side) {
  const { cell, outcome, turns, exact, chance } = verdict;
  const standing = outcome ? "proven" : "an estimate";
  const label = `for ${side} this ${verdictWords(verdict)}, ${standing}${best ? ", best move" : ""}`;
  if (outcome === null) return { move: cell, text: `${chance}%`, estimate: true, best, label };
  const pinned = { move: cell, tone: outcome, best, label };
  if (!turns) return { ...pinned, text: CAPTIONS[outcome] };
  return { ...pinned, text: `${exact ? "" : "≤"}${turns}`, caption: CAPTIONS[outcome] };
}

/**
 * @param {import("../board/board.js").Board} board
 * @param {Verdicts | null} answer
 * @param {string} side
 */
export function showBadges(board, answer, side) {
  const { verdicts = [], best = [] } = answer ?? {};
  board.setBadges(verdicts.map((verdict) => badgeFor(verdict, best.includes(verdict.move), side)));
  if (verdicts.length <= 2 * PROMINENT) return;
  for (const [rank, badge] of board.element.querySelectorAll(".board-badge").entries()) {
    const { move, outcome } = verdicts[rank];
    const standsOut = best.includes(move)
      ? best.length <= PROMINENT
      : rank < PROMINENT && outcome !== "loss";
    badge.classList.toggle("minor", !standsOut && outcome !== "win");
  }
}

/**
 * Shrink a badge into its cell's corner, clear of the piece that is there.
 * @param {import("../board/board.js").Board} board
 * @param {string} cell
 */
export function tuckBadge(board, cell) {
  board.element.querySelector(`.board-badge[data-move="${cell}"]`)?.classList.add("tucked");
}

/** @param {boolean} proven */
export function standingBadge(proven) {
  return h(
    "span",
    { class: `badge standing ${proven ? "good" : "estimated"}` },
    proven ? "Proven" : "Estimate",
  );
}

/**
 * One sentence on the best move.
 * @param {Verdicts} answer
 */
export function bestMoveWords({ verdicts, best }) {
  const [top] = verdicts;
  if (verdicts.length > 1 && verdicts.every(({ outcome }) => outcome === "loss")) {
    const longest = top.turns && best.length < verdicts.length;
    return `Every move loses.${longest ? ` ${moveName(top.move)} holds out longest: it ${verdictWords(top)}.` : ""}`;
  }
  const others = best.length - 1;
  const ties = others
    ? ` ${others === 1 ? "One other move is" : `${others} other moves are`} as good.`
    : "";
  return `${moveName(top.move)} ${top.outcome ? "" : "looks best: it "}${verdictWords(top)}.${ties}`;
}

/**
 * Whose side the badges are from, and what those on the board mean.
 * @param {Verdicts} answer
 * @param {string} side "your", or a name with its ’s.
 */
export function legend({ seat, verdicts, assumption }, side) {
  /** @type {[Verdict["outcome"], string][]} */
  const kinds = [
    ["win", "Wins in N"],
    ["draw", "Draw"],
    ["loss", "Loses in N"],
    [null, "Estimated chance"],
  ];
  const shown = kinds.filter(([kind]) => verdicts.some(({ outcome }) => outcome === kind));
  const counted = verdicts.some(({ turns }) => turns);
  return h(
    "div",
    { class: "legend" },
    h("p", { class: "legend-side" }, seatMark(seat), `From ${side} side`),
    h(
      "ul",
      { class: "plain-list" },
      shown.map(([kind, text]) => h("li", {}, swatch(kind), text)),
    ),
    counted && h("p", {}, "N counts the winner’s own moves, against the best defence."),
    assumption && h("p", {}, assumption),
  );
}

/** @param {Verdict["outcome"]} outcome */
function swatch(outcome) {
  const shape = svg("path", { d: BADGE_OUTLINES[outcome ?? "neutral"] });
  const badge = svg("g", { class: `board-badge ${outcome ?? "estimate"}` }, shape);
  return svg(
    "svg",
    { class: "legend-swatch", viewBox: "-56 -56 112 112", "aria-hidden": "true" },
    badge,
  );
}
