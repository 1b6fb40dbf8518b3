import { h } from "./dom.js";

/**
 * Ask before doing something. Resolves to whether the person agreed.
 * @param {{title: string, text?: string, action: string, danger?: boolean, fields?: Node}} question
 * @returns {Promise<boolean>}
 */
export function confirmDialog({ title, text, action, danger = false, fields }) {
  const dialog = h("dialog", { "aria-label": title });
  const buttons = h(
    "div",
    { class: "actions" },
    h("button", { class: "button", type: "button", onclick: () => dialog.close() }, "Cancel"),
    h("button", { class: `button ${danger ? "danger" : "primary"}`, value: "yes" }, action),
  );
  const body = [h("h2", {}, title), text && h("p", { class: "muted" }, text), fields, buttons];
  dialog.append(h("form", { class: "stack", method: "dialog" }, body));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
