import { set } from "../ui/dom.js";
import { splitSquares } from "./notation.js";
import { BoardPicture } from "./picture.js";

/**
 * A thumbnail: `<mini-board variant="7x6k4g" moves="4453" winning="a1 b1" highlight="c2">`.
 * It follows its attributes, so a live board only has to set `moves`. With `labelled` it
 * has coordinates, for text that names squares.
 */
class MiniBoard extends HTMLElement {
  static observedAttributes = ["variant", "moves", "winning", "highlight"];
  /** @type {BoardPicture | undefined} */
  #picture;

  connectedCallback() {
    this.#render();
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (!this.#picture) return;
    if (name === "variant") this.#picture = undefined;
    this.#render();
  }

  #render() {
    if (!this.#picture) {
      this.#picture = new BoardPicture(this.getAttribute("variant") ?? "", {
        full: this.hasAttribute("labelled"),
      });
      this.replaceChildren(this.#picture.svg);
    }
    /** @param {string} name */
    const squares = (name) => splitSquares(this.getAttribute(name) ?? "");
    this.#picture.show({ moves: this.getAttribute("moves") ?? "", winning: squares("winning") });
    this.#picture.setMarks(squares("highlight").map((move) => ({ move, kind: "highlight" })));
  }
}

customElements.define("mini-board", MiniBoard);

/** @type {(variant: string, moves?: string) => HTMLElement} */
export function miniBoard(variant, moves) {
  return set(document.createElement("mini-board"), { variant, moves });
}
