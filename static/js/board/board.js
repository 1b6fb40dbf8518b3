import { fill, h, set } from "../ui/dom.js";
import { BoardInput } from "./input.js";
import { moveAt, spokenMove, squareName } from "./notation.js";
import { BoardPicture } from "./picture.js";
import { SEAT_SHAPES } from "./shapes.js";

/** @import { Scene } from "./picture.js" */
/** @import { Badge, Mark } from "./shapes.js" */

/**
 * @typedef {object} Turn
 * @property {string[]} [legal] The moves that may be made now. Without any, the board only shows.
 * @property {number} [seat] Whose piece to preview.
 * @property {string[]} [names] The players, for screen readers.
 */

/** A full-size board. It knows no rules: it is handed its legal moves and reports the one chosen. */
export class Board {
  #input;
  #onMove;
  #prompt = h("p", { class: "board-prompt", role: "status", hidden: true });
  /** @type {Required<Turn>} */
  #turn = { legal: [], seat: 0, names: [] };
  /** @type {number | null} */
  #aimed = null;
  /** @type {Badge[]} */
  #badges = [];
  /** @type {Mark[]} */
  #marks = [];

  /**
   * @param {HTMLElement} element Filled with the board, and given `--board-ratio` (width / height).
   * @param {{variant: string, onMove?: (move: string) => void, label?: string}} options
   */
  constructor(element, { variant, onMove, label = "Board" }) {
    this.element = element;
    this.picture = new BoardPicture(variant, { full: true });
    this.variant = this.picture.variant;
    this.#onMove = onMove;
    this.#input = new BoardInput(this.picture.geometry, label, {
      aim: (cell) => this.#aim(cell),
      press: (cell, confirm) => this.#press(cell, confirm),
    });
    const { view } = this.picture.geometry;
    element.classList.add("board");
    element.style.setProperty("--board-ratio", `${view.width / view.height}`);
    fill(element, this.picture.svg, this.#input.grid, this.#prompt);
    this.#describe();
  }

  /** @param {Scene & Turn} state */
  show({ legal = [], seat = 0, names = [], ...scene }) {
    this.#turn = { legal, seat, names };
    this.picture.show(scene);
    this.#aim(this.#aimed);
    this.#describe();
  }

  /**
   * Badges stay until they are replaced.
   * @param {Badge[]} badges
   */
  setBadges(badges) {
    this.picture.setBadges(badges);
    this.#badges = this.#pinned(badges);
    this.#describe();
  }

  /**
   * Marks stay until they are replaced.
   * @param {Mark[]} marks
   */
  setMarks(marks) {
    this.picture.setMarks(marks);
    this.#marks = this.#pinned(marks);
    this.#describe();
  }

  focus() {
    this.#input.focus();
  }

  /**
   * Name each item's square, since a column's lowest empty cell changes as play goes on.
   * @template {Badge | Mark} T
   * @param {T[]} items
   */
  #pinned(items) {
    return items.map((item) => ({
      ...item,
      move: squareName(this.variant, this.picture.cellOf(item.move)),
    }));
  }

  /** @param {number | null} cell */
  #legalMoveAt(cell) {
    const move = cell === null ? null : moveAt(this.variant, cell);
    return move !== null && this.#turn.legal.includes(move) ? move : null;
  }

  /** @param {number | null} cell */
  #aim(cell) {
    const move = this.#legalMoveAt(cell);
    this.#prompt.hidden ||= move === null || cell !== this.#aimed;
    this.#aimed = cell;
    this.picture.preview(move, this.#turn.seat);
  }

  /**
   * @param {number} cell
   * @param {boolean} confirm
   */
  #press(cell, confirm) {
    const move = this.#legalMoveAt(cell);
    const unconfirmed = confirm && move !== this.#legalMoveAt(this.#aimed);
    if (confirm) this.#aim(unconfirmed && move !== null ? cell : null);
    if (move === null) return;
    if (!unconfirmed) return this.#onMove?.(move);
    this.#prompt.hidden = false;
    this.#prompt.textContent = `Tap again to play ${spokenMove(move)}`;
  }

  #describe() {
    const { cells, last, winning } = this.picture;
    const notes = [...this.#badges, ...this.#marks];
    for (const [cell, element] of this.#input.cells.entries()) {
      const square = squareName(this.variant, cell);
      const seat = cells[cell];
      const words = [
        square,
        seat === null ? "empty" : SEAT_SHAPES[seat],
        seat !== null && this.#turn.names[seat],
        cell === last && "last move",
        winning.includes(cell) && "winning line",
        ...notes
          .filter(({ move }) => move === square)
          .map((note) => note.label ?? ("kind" in note && note.kind)),
      ];
      set(element, {
        "aria-label": words.filter(Boolean).join(", "),
        "data-playable": this.#legalMoveAt(cell) !== null,
      });
    }
  }
}
