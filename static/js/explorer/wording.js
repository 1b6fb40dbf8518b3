// Numbers, players and moves in words.

import { sideNames } from "../board/look.js";
import { parseVariant, spokenMove } from "../board/notation.js";
import { pageData } from "../ui/dom.js";

/** @import { Node } from "./types.js" */

const SIDES = sideNames(parseVariant(pageData("start").variant));

/** @param {number} number */
export const figure = (number) => number.toLocaleString("en");

/** @type {(number: number, noun: string) => string} */
export const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} number */
export const signed = (number) =>
  (number > 0 ? "+" : number < 0 ? "−" : "") + figure(Math.abs(number));

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} seat */
export const seatName = (seat) => SIDES[seat];

/** @param {Node} node */
export const moveName = (node) => spokenMove(node.move ?? "");

/** @param {string[]} path */
export const pathName = (path) => path.join(" → ");

/** Writes a search's values. Those that stand for a win or a loss say how soon it comes. */
export class Values {
  /** @type {Record<number, number>} */
  turns = {};

  /** @param {number} value */
  text(value) {
    const turns = this.turns[Math.abs(value)];
    return turns ? `${value > 0 ? "win" : "loss"} in ${turns}` : signed(value);
  }

  /** @param {Node} node */
  short({ value, bound }) {
    return { exact: "", at_least: "≥ ", at_most: "≤ " }[bound] + this.text(value);
  }

  /** @param {Node} node */
  long({ value, bound, vector }) {
    if (vector) return `(${vector.map((each) => this.text(each)).join(",\u00a0")})`;
    return { exact: "", at_least: "at least ", at_most: "at most " }[bound] + this.noun(value);
  }

  /** @param {number} value */
  noun(value) {
    return (this.turns[Math.abs(value)] ? "a " : "") + this.text(value);
  }

  /** @param {{alpha?: number, beta?: number}} window */
  window({ alpha, beta }) {
    const low = alpha === undefined ? "−∞" : this.text(alpha);
    const high = beta === undefined ? "+∞" : this.text(beta);
    return `α\u00a0${low.replaceAll(" ", "\u00a0")}, β\u00a0${high.replaceAll(" ", "\u00a0")}`;
  }
}
