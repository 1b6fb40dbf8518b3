// The form that says which search to run. The page's address always repeats it.

import { find } from "../ui/dom.js";

const SWITCHES = ["pruning", "ordering", "table"];

export class Settings {
  #form = find("#settings", HTMLFormElement);

  /**
   * @param {Record<string, Record<string, boolean>>} usual Each algorithm's own switches.
   * @param {() => void} onChange
   */
  constructor(usual, onChange) {
    this.#form.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "algorithm") {
        for (const [name, on] of Object.entries(usual[target.value]))
          this.#field(name).checked = on;
      }
      this.#showWhatApplies();
      onChange();
    });
    this.#showWhatApplies();
  }

  get algorithm() {
    return this.#field("algorithm").value;
  }

  /** @returns {Record<string, string | number | boolean>} */
  get fields() {
    const { algorithm } = this;
    if (algorithm === "mcts")
      return { algorithm, iterations: Number(this.#field("iterations").value) };
    const switches = SWITCHES.map((name) => [name, this.#field(name).checked]);
    return {
      algorithm,
      depth: Number(this.#field("depth").value),
      ...Object.fromEntries(switches),
    };
  }

  /**
   * The address of this search from a position.
   * @param {string} variant
   * @param {string} pos
   */
  link(variant, pos) {
    const fields = Object.entries({ variant, pos, ...this.fields });
    return `/explorer/?${fields.map(([name, value]) => `${name}=${typeof value === "boolean" ? +value : value}`).join("&")}`;
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  #showWhatApplies() {
    const { algorithm } = this;
    for (const part of document.querySelectorAll("[data-algorithms]")) {
      part.toggleAttribute(
        "hidden",
        !part.getAttribute("data-algorithms")?.split(" ").includes(algorithm),
      );
    }
    this.#field("pruning").disabled = algorithm === "maxn";
  }
}
