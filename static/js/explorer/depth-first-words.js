// What a teacher would say at each step of a tree search, and about each node.

import { counted, moveName, pathName, seatName } from "./wording.js";

/** @import { DepthFirst } from "./depth-first.js" */
/** @import { Node } from "./types.js" */

/** @type {(story: DepthFirst, step: number) => string} */
export function narrate(story, step) {
  const { node, kind } = story.steps[step];
  if (kind === "arrive") return arrival(story, node);
  if (kind === "cutoff") return cutoff(story, node);
  if (node.up) return `${settling(story, node)} ${backingUp(story, node.up, step)}`;
  const best = story.bestBy(node, step) ?? node;
  return (
    `After ${counted(node.size, "position")}, ${seatName(node.seat)} chooses ${moveName(best)}, ` +
    `worth ${story.values.long(node)}. Press Play to see how, or pick a board.`
  );
}

/** @type {(story: DepthFirst, node: Node, step: number) => string} */
export function explain(story, node, step) {
  const { state, best } = story.look(node, step);
  if (state === "ahead") return "The search has not come here yet.";
  if (state === "pruned" && node.up) return `Never searched. ${reasonToStop(story, node.up)}`;
  if (node.kind !== "searched") return outcome(story, node);
  const aim = `${story.chooser(node)} takes ${goal(story, node)}`;
  if (!best) return state === "open" ? `${aim}. None is back yet.` : outcome(story, node);
  if (state === "open") return `${aim}: so far ${story.values.long(best)}, from ${moveName(best)}.`;
  const bound =
    node.bound === "exact"
      ? ""
      : " That is only a bound: the exact value could not change the choice above.";
  return `${aim}: ${story.values.long(node)}, from ${moveName(best)}.${bound}`;
}

/** @type {(story: DepthFirst, node: Node) => string} */
function goal(story, node) {
  if (node.vector) return "the vector with the highest entry of its own";
  return story.maximises(node) ? "the highest value below" : "the lowest value below";
}

/** @type {(story: DepthFirst, node: Node) => string} */
function arrival(story, node) {
  const plan = `${counted(node.children.length, "move")} to try, and wants ${goal(story, node)}.`;
  if (node.up)
    return `${story.chooser(node.up)} tries ${moveName(node)}. Now ${story.chooser(node)} has ${plan}`;
  const side = node.vector
    ? "Each player gets a score"
    : `Scores are from ${seatName(node.seat)}’s side`;
  return `The search looks ${counted(story.depth, "move")} ahead. ${side}. ${story.chooser(node)} has ${plan}`;
}

/** @type {(story: DepthFirst, node: Node) => string} */
function cutoff(story, node) {
  const skipped = node.children.filter(({ kind }) => kind === "pruned").length;
  return `Cut-off! ${reasonToStop(story, node)} ${counted(skipped, "move")} ${skipped === 1 ? "is" : "are"} pruned.`;
}

/** @type {(story: DepthFirst, node: Node) => string} */
function reasonToStop(story, node) {
  const [found, held] = [node.value, (story.maximises(node) ? node.beta : node.alpha) ?? 0].map(
    (value) => story.values.noun(value),
  );
  return story.maximises(node)
    ? `MAX can get ${found} here, but MIN can already keep it to ${held} elsewhere (β), so MIN has no reason to come this way.`
    : `MIN can keep it to ${found} here, but MAX is already sure of ${held} elsewhere (α), so MAX has no reason to come this way.`;
}

/** @type {(story: DepthFirst, node: Node) => string} */
function settling(story, node) {
  const move = `${story.tree.shape.gravity ? "Column" : "Square"} ${node.move}`;
  if (node.children.length) return `${move} is done: ${story.values.long(node)} backs up.`;
  return `${move}. ${outcome(story, node)}`;
}

/** @type {(story: DepthFirst, node: Node) => string} */
function outcome(story, node) {
  const value = story.values.long(node);
  if (node.kind === "horizon")
    return `The search stops here, and estimates ${value} from the windows.`;
  if (node.kind === "table") {
    const route = node.twin ? `after ${pathName(node.twin)}` : "by another order of moves";
    return `Table hit: this board was searched ${route}, so its value, ${value}, is looked up.`;
  }
  if (node.kind === "searched")
    return `${counted(node.size - 1, "position")} below it, not drawn, give ${value}.`;
  if (!node.winning?.length || !node.up) return `No move is left: a draw, worth ${value}.`;
  const side = node.vector ? "" : ` for ${story.chooser(story.tree.root)}`;
  return `${seatName(node.up.seat)} completes a line: ${value}${side}.`;
}

/** @type {(story: DepthFirst, parent: Node, step: number) => string} */
function backingUp(story, parent, step) {
  const chooser = story.chooser(parent);
  const before = story.bestBy(parent, step - 1);
  if (before && story.bestBy(parent, step) === before) {
    return `${chooser} does as well or better with ${moveName(before)}.`;
  }
  const [was, now] = [story.windowAt(parent, step - 1), story.windowAt(parent, step)];
  const change =
    was.alpha !== now.alpha
      ? ", so α rises to match"
      : was.beta !== now.beta
        ? ", so β falls to match"
        : "";
  return `That is ${chooser}’s best so far${change}.`;
}
