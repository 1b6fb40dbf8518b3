// Which game a board looks like, and so what its seats are called.

/** @import { Variant } from "./notation.js" */

/** @typedef {"frame" | "tiles" | "stones"} Look */

const SHAPES = ["Cross", "Ring", "Triangle"];
const COLOURS = ["Black", "White", "Red"];

/**
 * Stones are for five in a row, and for any board too large for drawn crosses and rings.
 * @param {Variant} variant
 * @returns {Look}
 */
export function lookOf({ width, height, k, gravity, rule }) {
  if (gravity) return "frame";
  const side = Math.max(width, height);
  return side >= (k >= 5 ? 7 : 10) || rule === "r" ? "stones" : "tiles";
}

/**
 * What each seat's pieces are called.
 * @param {Variant} variant
 */
export function sideNames(variant) {
  return (lookOf(variant) === "stones" ? COLOURS : SHAPES).slice(0, variant.players);
}
