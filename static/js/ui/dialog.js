import { h } from "./dom.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [text]
 * @property {string} action The agreeing button's text.
 * @property {boolean} [danger]
 * @property {Node} [fields]
 * @property {() => Promise<unknown>} [submit] Run on agreeing. What it throws is shown in the dialog.
 */

/**
 * Ask before doing something. Resolves to whether the person agreed.
 * @param {Question} question
 * @returns {Promise<boolean>}
 */
export function confirmDialog({ title, text, action, danger = false, fields, submit }) {
  const dialog = h("dialog", { "aria-label": title });
  const buttons = h(
    "div",
    { class: "actions" },
    h("button", { class: "button", type: "button", onclick: () => dialog.close() }, "Cancel"),
    h("button", { class: `button ${danger ? "danger" : "primary"}` }, action),
  );
  const problem = h("p", { class: "error", role: "alert", hidden: true });
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      await submit?.();
      dialog.close("yes");
    } catch (error) {
      problem.hidden = false;
      problem.textContent = /** @type {Error} */ (error).message;
    }
  };
  const body = [
    h("h2", {}, title),
    text && h("p", { class: "muted" }, text),
    fields,
    problem,
    buttons,
  ];
  dialog.append(h("form", { class: "stack", onsubmit }, body));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
