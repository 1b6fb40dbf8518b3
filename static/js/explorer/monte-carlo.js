// MCTS, one random game at a time and then in leaps. Every count here is the engine's own.

import { descendants } from "./tree.js";
import { counted, moveName, pathName, percent, seatName } from "./wording.js";

/** @import { Tree } from "./tree.js" */
/** @import { Node, Step, Story } from "./types.js" */

/** @implements {Story} */
export class MonteCarlo {
  /** @type {Step[]} */
  steps = [];
  #games;

  /**
   * @param {Tree} tree
   * @param {{checkpoints: number[]}} answer The number of random games played by each step.
   */
  constructor(tree, { checkpoints }) {
    this.tree = tree;
    this.#games = checkpoints;
    this.#arrange();
  }

  /** @type {Story["graft"]} */
  graft({ nodes }, under) {
    this.tree.graft(nodes, under);
    this.#arrange();
  }

  /** @type {Story["stateOf"]} */
  stateOf(node, step) {
    const { visits } = this.counts(node, step);
    if (!visits) return "ahead";
    const walked = this.steps[step].kind === "game" && visits > this.counts(node, step - 1).visits;
    return walked ? "open" : "done";
  }

  /** @type {Story["look"]} */
  look(node, step) {
    const { visits, points } = this.counts(node, step);
    if (!visits) return { state: "ahead", value: "?" };
    const [best] = this.ranked(node, step);
    return {
      state: this.stateOf(node, step),
      value: node.up ? percent(points / visits) : "",
      note: counted(visits, "visit"),
      best,
    };
  }

  /** @type {Story["narrate"]} */
  narrate(step) {
    const { root } = this.tree;
    const { node, kind } = this.steps[step];
    if (kind === "game") return `Game ${this.#games[step]} ${this.#game(node, step)}`;
    const [best] = this.ranked(root, step);
    const { visits, points } = this.counts(best, step);
    const standing = `${moveName(best)}, with ${counted(visits, "visit")} and a win rate of ${percent(points / visits)}.`;
    const after = `After ${counted(this.#games[step], "random game")},`;
    if (step < this.steps.length - 1) return `${after} the favourite is ${standing}`;
    return `${after} ${seatName(root.seat)} chooses the most visited move: ${standing} Press Play to watch the tree grow.`;
  }

  /** @type {Story["explain"]} */
  explain(node, step) {
    const { visits, points } = this.counts(node, step);
    if (!visits) return "No random game has come this way yet.";
    const draw = this.tree.shape.players === 2 ? "half" : "a third";
    if (!node.up)
      return `Each win rate is for the player who made that move. A draw counts ${draw}.`;
    return (
      `${counted(visits, "random game")} came this way. ${seatName(node.up.seat)}, who made the move, ` +
      `scored ${percent(points / visits)} in them, with a draw counting ${draw}.`
    );
  }

  /** @type {Story["role"]} */
  role(node) {
    return seatName(node.seat);
  }

  /** @type {Story["weight"]} */
  weight(node) {
    return this.counts(node, this.#games.length - 1).visits;
  }

  /**
   * @param {Node} node
   * @param {number} step
   */
  counts(node, step) {
    const played = this.#games[step] ?? 0;
    const [, visits, points] = node.history.filter(([games]) => games <= played).pop() ?? [0, 0, 0];
    return { visits, points };
  }

  /**
   * The children visited by this step, the engine's favourite first.
   * @param {Node} node
   * @param {number} step
   */
  ranked(node, step) {
    return node.children
      .map((child) => ({ child, ...this.counts(child, step) }))
      .filter(({ visits }) => visits)
      .sort((one, other) => other.visits - one.visits || other.points - one.points)
      .map(({ child }) => child);
  }

  #arrange() {
    const { root, shape } = this.tree;
    if (shape.gravity) {
      for (const { children } of descendants(root))
        children.sort((a, b) => Number(a.move) - Number(b.move));
    }
    this.steps = this.#games.map((games, step) =>
      games === step + 1 && step < this.#games.length - 1
        ? { kind: "game", node: this.#endOfWalk(root, games) }
        : { kind: "leap", node: root },
    );
  }

  /**
   * @param {Node} node
   * @param {number} game
   * @returns {Node}
   */
  #endOfWalk(node, game) {
    const next = node.children.find(({ history }) => history.some(([games]) => games === game));
    return next ? this.#endOfWalk(next, game) : node;
  }

  /**
   * @param {Node} node
   * @param {number} step
   */
  #game(node, step) {
    const mover = seatName(node.up?.seat ?? 0);
    const gained = this.counts(node, step).points - this.counts(node, step - 1).points;
    const result =
      gained > 0.9 ? `${mover} wins` : gained > 0.1 ? "it is a draw" : `${mover} loses`;
    const known = pathName(node.path.slice(0, -1));
    const route =
      this.counts(node, step).visits > 1
        ? `follows ${pathName(node.path)} again`
        : `${known && `follows the promising ${known}, then `}tries ${moveName(node)} for the first time`;
    return `${route}. Played out at random, ${result}. Every board on the way counts that result.`;
  }
}
