// Beside the tree: what each first move is worth, and what the search cost.

import { fill, find, h, icon } from "../ui/dom.js";
import { showTally } from "./tally.js";
import { capital, counted, figure, moveName, percent, seatName } from "./wording.js";

/** @import { DepthFirst } from "./depth-first.js" */
/** @import { MonteCarlo } from "./monte-carlo.js" */
/** @import { Node } from "./types.js" */

/** @typedef {(node: Node) => void} Pick */

/** @type {[keyof Wire.SearchTotals, string][]} */
const MEASURES = [
  ["nodes", "Positions"],
  ["leaves", "Leaves"],
  ["cutoffs", "Cut-offs"],
  ["table_hits", "Table hits"],
  ["ms", "Time"],
];

/**
 * @param {DepthFirst} story
 * @param {Wire.SearchTree & {hurried: boolean}} answer
 * @param {string} plain What the search without shortcuts is called.
 * @param {Pick} pick
 */
export function showScores(story, answer, plain, pick) {
  const { candidates, totals, by_depth, plain_by_depth, engine_depth } = answer;
  const { tree, values, depth } = story;
  const estimates = candidates.filter(({ turns }) => !turns).map(({ value }) => Math.abs(value));
  const scale = Math.max(1, ...estimates) * (estimates.length < candidates.length ? 1.5 : 1);
  const bars = [...candidates]
    .sort((one, other) => other.value - one.value)
    .map(({ move, value, best }) => {
      const share = Math.max(-1, Math.min(1, value / scale)) / 2;
      return bar(
        tree.find([move]),
        { from: 0.5, to: 0.5 + share, text: values.text(value), best },
        pick,
      );
    });
  const side = `From ${seatName(tree.root.seat)}’s side, each searched in full.`;
  showCandidates(bars, `${side} ${certainty(story, answer.near_only)}`);

  const counts = MEASURES.filter(([key]) => key !== "ms");
  showTally(counts.map(([key, label]) => [label, totals[key]]));
  const baseline = plain_by_depth.at(depth - 1);
  const rows = MEASURES.map(([key, label]) => [
    label,
    ...[totals, baseline].map((each) => measure(each, key)),
  ]);
  const growth = Array.from({ length: depth }, (_, index) => [
    `Depth ${index + 1}`,
    ...[index === depth - 1 ? totals : by_depth.at(index), plain_by_depth.at(index)].map((each) =>
      measure(each, "leaves"),
    ),
  ]);
  fill(
    find("#cost"),
    baseline ? saving(totals, baseline, plain) : stopped(plain, answer.hurried),
    table(["Work", "This search", capital(plain)], rows),
    h(
      "details",
      {},
      h("summary", { class: "small" }, "Leaves at each depth"),
      table(["Leaves", "This search", capital(plain)], growth),
    ),
    h(
      "p",
      { class: "help" },
      `In a game, this engine looks ${counted(engine_depth, "move")} ahead from here.`,
    ),
  );
}

/**
 * @param {MonteCarlo} story
 * @param {{ms: number}} answer
 * @param {Pick} pick
 */
export function showVisits(story, { ms }, pick) {
  const { root } = story.tree;
  const end = story.steps.length - 1;
  const ranked = story.ranked(root, end);
  const most = story.counts(ranked[0], end).visits;
  const bars = ranked.map((node, rank) => {
    const { visits, points } = story.counts(node, end);
    const text = `${figure(visits)} · ${percent(points / visits)}`;
    return bar(node, { from: 0, to: visits / most, text, best: rank === 0 }, pick);
  });
  showCandidates(
    bars,
    `Visits, then ${seatName(root.seat)}’s win rate. These are estimates, not proofs.`,
  );
  const games = story.counts(root, end).visits;
  showTally([
    ["Random games", games],
    ["Visits to the chosen move", most],
  ]);
  const rows = [
    ["Random games", figure(games)],
    ["Time", milliseconds(ms)],
  ];
  fill(find("#cost"), table(["Work", "This search"], rows));
}

/** @type {(story: DepthFirst, nearOnly: boolean) => string} */
function certainty({ tree: { moves, shape }, depth }, nearOnly) {
  if (nearOnly) return "Only squares next to a piece are tried, so these are estimates.";
  if (shape.players === 3)
    return "They are estimates that rest on what this search assumes of the others.";
  if (moves.length + depth < shape.width * shape.height)
    return "Wins and losses are proven; numbers are estimates.";
  return "The search reached the end of the game, so all are proven. 0 is a draw.";
}

/** @type {(bars: HTMLElement[], help: string) => void} */
function showCandidates(bars, help) {
  fill(find("#candidates"), bars);
  find("#candidates-help").textContent = help;
}

/** @type {(node: Node, bar: {from: number, to: number, text: string, best: boolean}, pick: Pick) => HTMLElement} */
function bar(node, { from, to, text, best }, pick) {
  const column = moveName(node) !== node.move;
  return h(
    "li",
    {},
    h(
      "button",
      {
        class: "option candidate",
        type: "button",
        "data-best": best,
        onclick: () => pick(node),
      },
      column && h("span", { class: "visually-hidden" }, "Column"),
      h("span", { class: "move-chip", "data-seat": node.up?.seat }, node.move),
      meter(from, to),
      h("span", { class: "numeric" }, best && icon("check"), text),
      best && h("span", { class: "visually-hidden" }, "best"),
    ),
  );
}

/** @type {(from: number, to: number) => HTMLElement} */
function meter(from, to) {
  const filled = h("span", { "data-negative": to < from });
  filled.style.marginLeft = `${Math.min(from, to) * 100}%`;
  filled.style.width = `${Math.abs(to - from) * 100}%`;
  return h("span", { class: "meter" }, filled);
}

/** @type {(plain: string, hurried: boolean) => HTMLElement} */
function stopped(plain, hurried) {
  const words = hurried
    ? `${capital(plain)} was stopped, because the engine was busy.`
    : `${capital(plain)} was stopped: at this depth it takes too long.`;
  return h("p", { class: "small" }, words);
}

/** @type {(totals: Wire.SearchTotals, baseline: Wire.SearchTotals, plain: string) => HTMLElement} */
function saving({ nodes }, baseline, plain) {
  if (nodes === baseline.nodes)
    return h("p", { class: "small" }, `Nothing is skipped: this visits all that ${plain} does.`);
  const share = nodes / baseline.nodes;
  const shown = share < 0.1 ? `${(share * 100).toPrecision(2)}%` : percent(share);
  return h(
    "p",
    { class: "saving" },
    h("strong", {}, shown),
    ` of the positions that ${plain} visits, for the same value.`,
    meter(0, share),
  );
}

/** @type {(totals: Wire.SearchTotals | undefined, key: keyof Wire.SearchTotals) => string} */
function measure(totals, key) {
  if (!totals) return "–";
  return key === "ms" ? milliseconds(totals.ms) : figure(totals[key]);
}

/** @param {number} ms */
function milliseconds(ms) {
  return `${ms < 10 ? ms.toFixed(2) : figure(Math.round(ms))} ms`;
}

/** @type {(heads: string[], rows: string[][]) => HTMLElement} */
function table(heads, rows) {
  const head = heads.map((text, index) =>
    h("th", { scope: "col", class: index > 0 && "numeric" }, text),
  );
  const body = rows.map(([label, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      cells.map((text) => h("td", { class: "numeric" }, text)),
    ),
  );
  return h("table", { class: "table" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}
