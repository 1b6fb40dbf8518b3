// The lines that have been tried on the analysis board, and the place in them. No DOM.

export class Branches {
  /** @type {string[][]} Each from the empty board. The first is the main line. */
  lines;
  current = 0;
  ply;

  /**
   * @param {string[]} line
   * @param {number} ply
   */
  constructor(line, ply) {
    this.lines = [line];
    this.ply = ply;
  }

  get line() {
    return this.lines[this.current];
  }

  /** The moves on the board. */
  get moves() {
    return this.line.slice(0, this.ply);
  }

  /**
   * Go on from the board's position: along a line that does so already, or else along a new one.
   * @param {string[]} onward
   * @param {number} [count] How many of those moves to put on the board.
   */
  play(onward, count = onward.length) {
    const path = [...this.moves, ...onward];
    const order = [this.current, ...this.lines.keys()];
    const following = order.find((index) => shared(this.lines[index], path) === path.length);
    const extended = order.find(
      (index) => shared(this.lines[index], path) === this.lines[index].length,
    );
    this.current = following ?? extended ?? this.lines.length;
    if (following === undefined) this.lines[this.current] = path;
    this.ply += count;
  }

  /**
   * How many moves a line has in common with those listed before it.
   * @param {number} index
   */
  fork(index) {
    return Math.max(
      0,
      ...this.lines.slice(0, index).map((line) => shared(line, this.lines[index])),
    );
  }

  /**
   * Turn to another line, at the move where it parts from this one.
   * @param {number} index
   */
  choose(index) {
    const line = this.lines[index];
    if (index !== this.current) this.ply = Math.min(line.length, shared(this.line, line) + 1);
    this.current = index;
  }

  /** @param {number} index Any but the main line. */
  remove(index) {
    if (index === this.current) {
      this.ply = Math.min(this.ply, shared(this.lines[0], this.line));
      this.current = 0;
    } else if (index < this.current) {
      this.current--;
    }
    this.lines.splice(index, 1);
  }
}

/** @type {(one: string[], other: string[]) => number} */
function shared(one, other) {
  const parting = one.findIndex((move, index) => move !== other[index]);
  return parting < 0 ? one.length : parting;
}
