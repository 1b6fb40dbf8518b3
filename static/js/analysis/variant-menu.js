// Changing the game on the analysis board.

import { parseVariant } from "../board/notation.js";
import { get } from "../net/api.js";
import { confirmDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

const RULES = {
  "": "Freestyle: a longer line also wins",
  x: "Exact: a longer line does not win",
  r: "Renju: Black has forbidden points",
};

/** @param {string} current */
export function askForBoard(current) {
  const now = parseVariant(current);
  /** @type {(value: number) => HTMLInputElement} */
  const number = (value) =>
    h("input", { type: "number", value, required: true, inputmode: "numeric" });
  /** @type {(checked: boolean) => HTMLInputElement} */
  const toggle = (checked) => h("input", { type: "checkbox", role: "switch", checked });
  const [width, height, k] = [now.width, now.height, now.k].map(number);
  const [gravity, three] = [now.gravity, now.players === 3].map(toggle);
  const sizes = Object.entries({ Width: width, Height: height, "In a row": k }).map(
    ([text, input]) => h("label", { class: "field" }, h("span", { class: "label" }, text), input),
  );
  const switches = Object.entries({ "Discs drop": gravity, "Three players": three }).map(
    ([text, input]) => h("label", { class: "switch" }, input, text),
  );
  const rule = h(
    "select",
    {},
    Object.entries(RULES).map(([value, text]) =>
      h("option", { value, selected: value === now.rule }, text),
    ),
  );
  const ruleField = h("label", { class: "field" }, h("span", { class: "label" }, "Rule"), rule);
  confirmDialog({
    title: "Another board",
    action: "Set it up",
    fields: [h("div", { class: "board-sizes" }, sizes), ruleField, ...switches],
    submit: async () => {
      const variant = `${width.value}x${height.value}k${k.value}${gravity.checked ? "g" : ""}${rule.value}${three.checked ? "p3" : ""}`;
      // The server knows which boards exist, and its refusal is shown in the dialog.
      await get(`/api/position/?${new URLSearchParams({ variant })}`);
      location.assign(`/analysis/?variant=${variant}`);
    },
  });
}
