// The whole tree as lines. Siblings share their parent's width, so a pruned branch leaves a gap.

import { fill, h, svg } from "../ui/dom.js";
import { descendants } from "./tree.js";

/** @import { Node, Story } from "./types.js" */

const WIDTH = 1000;
const HEIGHT = 100;

export class TreeMap {
  #story;
  /** @type {Map<Node, {left: number, width: number}>} */
  #spans = new Map();
  #levels = 1;
  #gaps = svg("path", { class: "map-pruned" });
  #hidden = svg("path", { class: "map-cut" });
  #searched = svg("path", { class: "map-searched" });
  #hits = svg("path", { class: "map-hits" });
  #line = svg("path", { class: "map-line" });
  #here = svg("path", { class: "map-here" });
  #drawnAt = -1;

  /**
   * @param {HTMLElement} element
   * @param {Story} story
   * @param {(node: Node) => void} onPick
   */
  constructor(element, story, onPick) {
    this.#story = story;
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" },
      [this.#gaps, this.#hidden, this.#searched, this.#hits, this.#line, this.#here],
    );
    const surface = h("div", {}, picture);
    surface.addEventListener("click", ({ clientX, clientY }) => {
      const { left, top, width, height } = picture.getBoundingClientRect();
      onPick(
        this.#nodeAt(((clientX - left) / width) * WIDTH, ((clientY - top) / height) * this.#levels),
      );
    });
    fill(element, surface);
    this.measure();
  }

  /** Call it when the tree has grown. */
  measure() {
    const nodes = descendants(this.#story.tree.root);
    this.#spans.set(nodes[0], { left: 0, width: WIDTH });
    for (const node of nodes) {
      let { left, width } = this.#spanOf(node);
      const weights = node.children.map((child) => this.#story.weight(child));
      const unit = width / weights.reduce((sum, weight) => sum + weight, 0);
      for (const [index, child] of node.children.entries()) {
        this.#spans.set(child, { left, width: unit * weights[index] });
        left += unit * weights[index];
      }
    }
    this.#levels = nodes.reduce((most, { ply, cut }) => Math.max(most, ply + Number(cut)), 1);
    this.#drawnAt = -1;
  }

  /**
   * @param {Node[]} open
   * @param {Node} selected
   * @param {number} step
   */
  show(open, selected, step) {
    this.#line.setAttribute("d", `M${open.map((node) => this.#point(node)).join("L")}`);
    this.#here.setAttribute("d", `M${this.#point(selected)}h0`);
    if (step === this.#drawnAt) return;
    this.#drawnAt = step;
    let [gaps, hidden, searched, hits] = ["", "", "", ""];
    for (const node of this.#spans.keys()) {
      const state = this.#story.stateOf(node, step);
      if (!node.up || state === "ahead") continue;
      if (state === "pruned") gaps += this.#fan(node);
      else searched += `M${this.#point(node.up)}L${this.#point(node)}`;
      if (node.cut) hidden += this.#fan(node);
      if (node.kind === "table") hits += `M${this.#point(node)}h0`;
    }
    this.#gaps.setAttribute("d", gaps);
    this.#hidden.setAttribute("d", hidden);
    this.#searched.setAttribute("d", searched);
    this.#hits.setAttribute("d", hits);
  }

  /** @param {Node} node */
  #spanOf(node) {
    return this.#spans.get(node) ?? { left: 0, width: 0 };
  }

  /** @param {Node} node */
  #point(node) {
    const { left, width } = this.#spanOf(node);
    return `${(left + width / 2).toFixed(2)} ${(node.ply * HEIGHT) / this.#levels}`;
  }

  /**
   * The room that a node's branch takes, or would have taken.
   * @param {Node} node
   */
  #fan(node) {
    const { left, width } = this.#spanOf(node);
    const apex = node.ply === this.#levels && node.up ? node.up : node;
    const shoulder = ((apex.ply + 1) * HEIGHT) / this.#levels;
    return `M${this.#point(apex)}L${left + width} ${shoulder}V${HEIGHT}H${left}V${shoulder}Z`;
  }

  /**
   * @param {number} x
   * @param {number} level
   */
  #nodeAt(x, level) {
    let node = this.#story.tree.root;
    while (node.ply < Math.round(level) && node.children.length) {
      node =
        node.children.filter((child) => this.#spanOf(child).left <= x).pop() ?? node.children[0];
    }
    return node;
  }
}
