// One node of the tree: a button with its move, its board and its value.

import { fill, find, h, seatMark, set } from "../ui/dom.js";
import { moveName, seatName } from "./wording.js";

/** @import { Tree } from "./tree.js" */
/** @import { Look, Node } from "./types.js" */

/**
 * @param {Tree} tree
 * @param {Node} node
 */
export function makeCard(tree, node) {
  const board = {
    variant: tree.variant,
    moves: tree.position(node),
    winning: node.winning?.join(" "),
  };
  return h(
    "button",
    { class: "node", type: "button", "data-path": node.path.join(" ") },
    node.up &&
      h(
        "span",
        { class: "node-move", "data-seat": node.up.seat, "aria-hidden": "true" },
        node.move,
      ),
    set(document.createElement("mini-board"), board),
    h("span", { class: "node-text", "aria-hidden": "true" }),
    h("span", { class: "visually-hidden" }),
  );
}

/**
 * @param {HTMLElement} card
 * @param {Node} node
 * @param {Look} look
 * @param {{selected: boolean, open: boolean, chosen: boolean}} roles `chosen` by its parent.
 */
export function paintCard(card, node, look, { selected, open, chosen }) {
  set(card, {
    tabindex: selected ? 0 : -1,
    "aria-current": selected && "true",
    "aria-expanded": (node.cut || node.children.length > 0) && `${open && !node.cut}`,
    "data-state": look.state,
    "data-kind": look.state !== "ahead" && node.kind,
    "data-best": chosen,
  });
  find(".visually-hidden", HTMLElement, card).textContent = spoken(node, look, chosen);
  fill(
    find(".node-text", HTMLElement, card),
    valueOf(node, look),
    h("span", { class: "node-note" }, look.note),
    h("span", { class: "node-window" }, look.window),
  );
}

/**
 * A value, or MaxN's vector with the entry that the choosing player looks at marked.
 * @param {Node} node
 * @param {Look} look
 */
export function valueOf(node, { value, vector }) {
  if (!vector) return h("span", { class: "node-value" }, value);
  const deciding = (node.up ?? node).seat;
  const entries = vector.map((text, seat) =>
    h("span", { "data-seat": seat, "data-deciding": seat === deciding }, seatMark(seat), text),
  );
  return h("span", { class: "node-vector" }, entries);
}

/** @type {(node: Node, look: Look, chosen: boolean) => string} */
function spoken(node, { state, value, vector, window, note }, chosen) {
  const worth = vector?.map((text, seat) => `${seatName(seat)} ${text}`).join(", ") ?? value;
  return [
    node.up ? `${seatName(node.up.seat)} plays ${moveName(node)}` : "Starting position",
    state === "ahead" ? "not reached yet" : worth !== "…" && worth,
    state === "open" && "being searched",
    chosen && "best",
    note,
    window,
  ]
    .filter(Boolean)
    .join(", ");
}
