// Where written moves lie on a board. What is legal, and who has won, is the server's business.

/** @typedef {{width: number, height: number, k: number, gravity: boolean, players: number}} Variant */
/** @typedef {(number | null)[]} Cells Seats by cell, numbered `row * width + column` from a1. */

/**
 * @param {string} written Such as `7x6k4g`.
 * @returns {Variant}
 */
export function parseVariant(written) {
  const parts = written.match(/^(\d+)x(\d+)k(\d+)(g?)(?:p(\d))?/);
  if (!parts) throw new Error(`${written} is not a variant.`);
  const [, width, height, k, gravity, players = 2] = parts;
  return { width: +width, height: +height, k: +k, gravity: !!gravity, players: +players };
}

/**
 * @param {Variant} variant
 * @param {string} position Moves run together, or separated by commas or spaces.
 * @returns {string[]}
 */
export function splitMoves({ gravity, width }, position) {
  const column = width > 9 ? /\d+/g : /\d/g;
  return position.match(gravity ? column : /[a-s]\d+/g) ?? [];
}

/**
 * Moves as the one token that links use.
 * @param {Variant} variant
 * @param {string[]} moves
 */
export function joinMoves({ gravity, width }, moves) {
  return moves.join(gravity && width > 9 ? "," : "") || "-";
}

/** @param {number} column Counted from 0. */
export function columnLetter(column) {
  return String.fromCharCode(97 + column);
}

/**
 * @param {Variant} variant
 * @param {number} cell
 */
export function squareName({ width }, cell) {
  return `${columnLetter(cell % width)}${Math.floor(cell / width) + 1}`;
}

/**
 * The move that a press on this cell asks for.
 * @param {Variant} variant
 * @param {number} cell
 */
export function moveAt(variant, cell) {
  return variant.gravity ? `${(cell % variant.width) + 1}` : squareName(variant, cell);
}

/**
 * The cell of a square, or the lowest empty cell of a column (the top one when it is full).
 * @param {Variant} variant
 * @param {Cells} cells
 * @param {string} move
 */
export function cellOf({ width }, cells, move) {
  if (/^[a-z]/.test(move)) return (+move.slice(1) - 1) * width + move.charCodeAt(0) - 97;
  let cell = +move - 1;
  while (cells[cell] !== null && cell + width < cells.length) cell += width;
  return cell;
}

/**
 * @param {Variant} variant
 * @param {string[]} moves
 * @returns {{cells: Cells, last: number | null}}
 */
export function layOut(variant, moves) {
  const cells = Array(variant.width * variant.height).fill(null);
  let last = null;
  for (const [ply, move] of moves.entries()) {
    last = cellOf(variant, cells, move);
    cells[last] = ply % variant.players;
  }
  return { cells, last };
}

/**
 * A move as it is spoken: "column 4" or "b2".
 * @param {string} move
 */
export function spokenMove(move) {
  return /^\d/.test(move) ? `column ${move}` : move;
}
