import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/toast.js";
import { spokenMove } from "./notation.js";

/** @type {[string, number, number][]} */
const NUDGES = [
  ["left", -1, 0],
  ["up", 0, 1],
  ["down", 0, -1],
  ["right", 1, 0],
];

/**
 * The strip below a board. It says why a point is forbidden, or offers large buttons that move and
 * confirm a tapped move, since a point may be far smaller than a fingertip.
 */
export class BoardPrompt {
  #words = h("p", { class: "board-words", hidden: true });
  #confirm;
  #buttons;

  /**
   * @param {boolean} gravity
   * @param {{nudge: (across: number, up: number) => void, confirm: () => void}} intents
   */
  constructor(gravity, { nudge, confirm }) {
    const arrows = NUDGES.filter(([, across]) => across || !gravity).map(([name, across, up]) =>
      iconButton(`Aim ${name}`, name, () => nudge(across, up), "square"),
    );
    this.#confirm = h("button", { type: "button", class: "button primary", onclick: confirm });
    this.#buttons = h("div", { class: "board-confirm", hidden: true }, arrows, this.#confirm);
    this.element = h("div", { class: "board-prompt" }, this.#words, this.#buttons);
  }

  /** @param {string} move */
  ask(move) {
    this.#words.hidden = true;
    this.#buttons.hidden = false;
    this.#confirm.textContent = `Tap again to play ${spokenMove(move)}`;
    announce(`Aiming at ${spokenMove(move)}.`);
  }

  /** @param {string} text */
  say(text) {
    this.#buttons.hidden = true;
    this.#words.hidden = false;
    this.#words.textContent = text;
    announce(text);
  }

  clear() {
    this.#words.hidden = this.#buttons.hidden = true;
  }
}
