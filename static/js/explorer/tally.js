// A search's counts, under the settings that change them.

import { fill, find, h } from "../ui/dom.js";
import { figure } from "./wording.js";

/** @type {Map<string, number>} */
let previous = new Map();

/**
 * Each count, and what it was in the search before if that differs.
 * @param {[label: string, count: number][]} counts
 */
export function showTally(counts) {
  const items = counts.map(([label, count]) => {
    const was = previous.get(label) ?? count;
    return h(
      "span",
      {},
      `${label} `,
      h("strong", { class: "numeric" }, figure(count)),
      " ",
      was !== count && h("span", { class: "muted" }, `was ${figure(was)} `),
    );
  });
  fill(find("#tally"), items);
  previous = new Map(counts);
}
