// The browser has no rules, so it asks the server about each position, once.

import { joinMoves, parseVariant } from "../board/notation.js";
import { get } from "../net/api.js";

export class Positions {
  /** @type {Map<string, Wire.Facts>} */
  #known = new Map();
  /** @type {Map<string, Promise<Wire.Facts>>} */
  #asked = new Map();

  /** @param {string} variant */
  constructor(variant) {
    this.variant = variant;
  }

  /**
   * The position as questions and links name it.
   * @param {string[]} moves
   */
  name(moves) {
    return { variant: this.variant, pos: joinMoves(parseVariant(this.variant), moves) };
  }

  /**
   * @param {string} path
   * @param {string[]} moves
   * @param {string[]} [onward] Moves that the analysis board lists after those on the board.
   */
  link(path, moves, onward = []) {
    const then = onward.length ? `&then=${this.name(onward).pos}` : "";
    return `${path}?variant=${this.variant}&pos=${this.name(moves).pos}${then}`;
  }

  /** @param {string[]} moves */
  known(moves) {
    return this.#known.get(`${moves}`);
  }

  /**
   * @param {string[]} moves
   * @param {Wire.Facts} facts
   */
  learn(moves, facts) {
    this.#known.set(`${moves}`, facts);
    return facts;
  }

  /** @param {string[]} moves */
  async fetch(moves) {
    const key = `${moves}`;
    const known = this.#known.get(key) ?? this.#asked.get(key);
    if (known) return known;
    const asked = get(this.link("/api/position/", moves))
      .then((facts) => this.learn(moves, facts))
      .finally(() => this.#asked.delete(key));
    this.#asked.set(key, asked);
    return asked;
  }
}
