import { spokenMove } from "../board/notation.js";
import { find, h, redraw, seatMark } from "../ui/dom.js";

/**
 * Show what an engine said about its move in the latest round of the position on the board.
 * @param {string[]} moves The moves on the board.
 * @param {(string | null)[]} notes
 * @param {string[]} names
 */
export function showNote(moves, notes, names) {
  const element = find("#note");
  let ply = moves.length - 1;
  while (ply >= 0 && !notes[ply]) ply--;
  element.hidden = ply < 0;
  if (ply < 0) return;
  const seat = ply % names.length;
  const heading = `${names[seat]} played ${spokenMove(moves[ply])}`;
  redraw(element, [heading, notes[ply]], () => [
    h("h2", { class: "note-heading" }, seatMark(seat), heading),
    h("p", {}, notes[ply]),
  ]);
}
