// The dialog in which another game or position is chosen.

import { Positions } from "../analysis/positions.js";
import { Board } from "../board/board.js";
import { parseVariant } from "../board/notation.js";
import { fill, find, h } from "../ui/dom.js";

/** @import { Settings } from "./settings.js" */

/**
 * @param {string} variant
 * @param {string[]} moves
 * @param {Settings} settings
 */
export function offerPositions(variant, moves, settings) {
  const dialog = find("#picker", HTMLDialogElement);
  const game = find("#picker-game", HTMLSelectElement);
  const text = find("#picker-moves", HTMLTextAreaElement);
  const problem = find("#picker-problem");
  let positions = new Positions(variant);
  /** @type {Board} */
  let board;

  /** @param {string[]} next */
  async function show(next) {
    moves = next;
    text.value = moves.join(" ");
    problem.textContent = "";
    board.show({ moves });
    try {
      const { legal, result } = await positions.fetch(next);
      if (moves === next)
        board.show({
          moves,
          legal,
          seat: moves.length % board.variant.players,
          winning: result?.cells,
        });
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
  }

  /** @param {string[]} first */
  function setUp(first) {
    const element = h("div");
    fill(find("#picker-board"), element);
    positions = new Positions(game.value);
    board = new Board(element, { variant: game.value, onMove: (move) => show([...moves, move]) });
    show(first);
  }

  find("#change-position").addEventListener("click", () => {
    setUp(moves);
    dialog.showModal();
  });
  game.addEventListener("change", () => setUp([]));
  find("#picker-undo").addEventListener("click", () => show(moves.slice(0, -1)));
  find("#picker-clear").addEventListener("click", () => show([]));
  find("#picker-cancel").addEventListener("click", () => dialog.close());
  find("form", HTMLFormElement, dialog).addEventListener("submit", (event) => {
    event.preventDefault();
    const pos = encodeURIComponent(text.value);
    const suits = parseVariant(game.value).players === parseVariant(variant).players;
    location.assign(
      suits ? settings.link(game.value, pos) : `/explorer/?variant=${game.value}&pos=${pos}`,
    );
  });
}
