// One finished search on the page: its tree, map and inspector, kept in step with the player.

import { find } from "../ui/dom.js";
import { Inspector } from "./inspector.js";
import { Levels } from "./levels.js";
import { TreeMap } from "./map.js";
import { lineage } from "./tree.js";

/** @import { Player } from "./player.js" */
/** @import { Node, Story } from "./types.js" */

/**
 * @typedef {object} Host
 * @property {(node: Node) => void} fetchBranch
 * @property {(node: Node) => string} link
 * @property {(node: Node) => void} onPick
 */

export class View {
  #player;
  #host;
  #levels;
  #map;
  #inspector;

  /**
   * @param {Story} story
   * @param {Player} player
   * @param {Host} host
   */
  constructor(story, player, host) {
    this.story = story;
    this.selected = story.tree.root;
    this.#player = player;
    this.#host = host;
    this.#levels = new Levels(find("#levels"), story, (node, pressed) => this.pick(node, pressed));
    this.#map = new TreeMap(find("#map"), story, (node) => this.pick(node, false));
    this.#inspector = new Inspector(story, {
      open: (node) => this.pick(node, true),
      link: host.link,
    });
    player.load(story.steps, Infinity);
    find("#narration").textContent = story.narrate(player.step);
  }

  close() {
    this.#player.load([], 0);
    this.#levels.close();
  }

  /** Show the player's step. */
  follow() {
    const { step, atEnd } = this.#player;
    find("#narration").textContent = this.story.narrate(step);
    this.select(this.story.steps[step].node, atEnd);
    this.reveal();
  }

  /** Scroll to the selected board. */
  reveal() {
    this.#levels.reveal(this.selected);
  }

  /**
   * @param {Node} node
   * @param {boolean} opening Whether to fetch its branch if that was cut.
   */
  pick(node, opening) {
    this.#player.pause();
    this.select(node, true);
    this.reveal();
    this.#host.onPick(node);
    if (opening && node.cut) this.#host.fetchBranch(node);
  }

  /**
   * @param {Node} node
   * @param {boolean} unfolding Whether to go on below it, along the best moves.
   */
  select(node, unfolding) {
    const { step, playing } = this.#player;
    const open = lineage(node);
    let next = unfolding && this.story.look(node, step).best;
    for (; next; next = this.story.look(next, step).best) open.push(next);
    this.selected = node;
    this.#levels.show(open, node, step);
    this.#map.show(open, node, step);
    this.#inspector.show(node, step, playing);
  }

  /**
   * @param {unknown} answer
   * @param {Node} node
   */
  graft(answer, node) {
    const { step } = this.#player;
    const before = this.story.steps.length;
    const passed = this.story.stateOf(node, step) !== "ahead";
    this.story.graft(answer, node);
    this.#player.load(this.story.steps, passed ? step + this.story.steps.length - before : step);
    this.#map.measure();
    this.select(this.selected, true);
  }
}
