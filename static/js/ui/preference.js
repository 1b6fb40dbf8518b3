/** An on-or-off choice that this browser remembers, where it is allowed to. */
export class Preference {
  #name;
  #on = false;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
    try {
      this.#on = localStorage.getItem(name) === "true";
    } catch {
      // With storage blocked, the choice lasts for this page.
    }
  }

  get on() {
    return this.#on;
  }

  set on(value) {
    this.#on = value;
    try {
      localStorage.setItem(this.#name, `${value}`);
    } catch {
      // As above.
    }
  }
}
