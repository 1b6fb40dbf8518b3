// A question as a panel sees it: its answer, or what to show in its place.

import { smallButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { progressText } from "./asker.js";

/** @import { Asker, Progress } from "./asker.js" */

/**
 * One slot's question, and whatever has come of it so far.
 * @template Result
 */
export class Inquiry {
  /** @type {Result | null} */
  result = null;
  #hurried = false;
  #problem = "";
  /** @type {Progress} */
  #progress = {};
  #key = "";
  #again = () => {};
  #asker;
  #slot;
  #onChange;

  /**
   * @param {Asker} asker
   * @param {string} slot
   * @param {() => void} onChange Told of news, but never from inside `want`.
   */
  constructor(asker, slot, onChange) {
    this.#asker = asker;
    this.#slot = slot;
    this.#onChange = onChange;
  }

  /**
   * Say which question matters now, if any. Repeating the same one costs nothing.
   * @param {Parameters<Asker["ask"]>[1] | null} question
   * @param {string} [scope]
   */
  want(question, scope = "") {
    const key = question ? scope + JSON.stringify(question) : "";
    if (key === this.#key) return;
    this.#key = key;
    [this.result, this.#hurried, this.#problem, this.#progress] = [null, false, "", {}];
    if (!question) return this.#asker.cancel(this.#slot);
    this.#again = () => {
      this.#key = "";
      this.want(question, scope);
      this.#onChange();
    };
    let asking = true;
    const changed = () => asking || this.#onChange();
    this.#asker.ask(
      this.#slot,
      question,
      {
        onAnswer: (result, hurried) => {
          [this.result, this.#hurried] = [result, hurried];
          changed();
        },
        onError: ({ message }) => {
          this.#problem = message;
          changed();
        },
        onProgress: (progress) => {
          this.#progress = progress;
          changed();
        },
      },
      scope,
    );
    asking = false;
  }

  /** Everything that a drawing of this inquiry depends on, for `redraw`. */
  get facts() {
    return [this.#key, this.result !== null, this.#hurried, this.#problem, this.#progress];
  }

  /**
   * The wait, the refusal or the warning that goes with the result, if there is one.
   * @param {string} [working]
   */
  notice(working = "Thinking…") {
    if (this.#problem) return this.#offerAgain("notice warn", this.#problem, "Ask again");
    if (this.#hurried)
      return this.#offerAgain(
        "muted small",
        "The engine was busy, so this is a quick look.",
        "Look again",
      );
    if (!this.#key || this.result !== null) return null;
    const { done, total } = this.#progress;
    return h(
      "div",
      { class: "waiting stack tight" },
      h(
        "p",
        { class: "row" },
        h("span", { class: "spinner" }),
        progressText(this.#progress, working),
      ),
      Boolean(total) && h("progress", { value: done, max: total, "aria-label": working }),
    );
  }

  /** @type {(style: string, text: string, action: string) => HTMLElement} */
  #offerAgain(style, text, action) {
    const button = smallButton(action, () => this.#again());
    return h("div", { class: `ask-again ${style}` }, h("p", { role: "status" }, text), button);
  }
}
