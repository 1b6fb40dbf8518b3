// The organiser's buttons and switches.

import { field, smallButton } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { find, h, icon, redraw } from "../ui/dom.js";
import { ignoreDoublePresses } from "../ui/double-press.js";
import { complain } from "../ui/toast.js";

/** @import { Following } from "./following.js" */

export class Controls {
  #following;
  #manual = /** @type {HTMLInputElement | null} */ (document.querySelector("#manual"));
  #chat = find("#chat", HTMLInputElement);

  /** @param {Following} following */
  constructor(following) {
    this.#following = following;
    ignoreDoublePresses(find("#orders"));
    this.#manual?.addEventListener("change", () => this.#try("manual", this.#manual?.checked));
    this.#chat.addEventListener("change", () => this.#try("silence", !this.#chat.checked));
  }

  /** @param {Wire.OverviewMessage} tournament */
  show({ status, paused_at: paused, manual, chat, games_left, next_round_at, round, standings }) {
    find("#controls").hidden = status === "finished";
    if (this.#manual) this.#manual.checked = manual;
    this.#chat.checked = chat;
    const held = manual && !games_left && !next_round_at;
    const startable = status === "waiting" || held;
    const hasRung = standings.some(({ engine, state }) => engine && state === "active");
    const start = () => this.#following.ask("start").catch(complain);
    const label = status === "waiting" ? "Start now" : `Start round ${round + 1}`;
    redraw(find("#orders"), [status, Boolean(paused), startable && label, hasRung], () => [
      startable && smallButton([icon("play"), label], start, "primary"),
      status === "playing" &&
        smallButton([icon(paused ? "play" : "pause"), paused ? "Resume" : "Pause"], () =>
          this.#try("pause", !paused),
        ),
      !hasRung && smallButton([icon("computer"), "Add a computer"], () => this.#addRung()),
      smallButton([icon("flag"), "End"], () => this.#end()),
    ]);
  }

  /** @param {Wire.StandingRow} row */
  rename = ({ entrant, name }) => {
    const input = h("input", { id: "new-name", value: name, maxlength: 30, required: true });
    const submit = () => this.#order({ action: "rename", entrant, name: input.value });
    confirmDialog({
      title: "Rename a guest",
      fields: field("Name", input),
      action: "Rename",
      submit,
    });
  };

  /** @param {Wire.StandingRow} row */
  remove = ({ entrant, name }) =>
    confirmDialog({
      title: `Remove ${name}?`,
      text: "They lose any game under way, and cannot join again. Earlier results stand.",
      action: "Remove",
      danger: true,
      submit: () => this.#order({ action: "remove", entrant }),
    });

  #addRung() {
    const menu = document.importNode(find("#rung-menu", HTMLTemplateElement).content, true);
    const rung = find("select", HTMLSelectElement, menu);
    confirmDialog({
      title: "Add a computer",
      text: "It evens the numbers, so that nobody has to sit out.",
      fields: field("Rung of the ladder", rung),
      action: "Add",
      submit: () => this.#order({ action: "rung", number: Number(rung.value) }),
    });
  }

  #end() {
    confirmDialog({
      title: "End the tournament now?",
      text: "Games under way will not count.",
      action: "End it",
      danger: true,
      submit: () => this.#order({ action: "end" }),
    });
  }

  /** @type {(action: string, on?: boolean) => unknown} */
  #try(action, on) {
    return this.#order({ action, on }).catch(complain);
  }

  /** @param {object} order */
  #order(order) {
    return this.#following.ask("manage", order);
  }
}
