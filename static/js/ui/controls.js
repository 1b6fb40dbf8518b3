// The buttons and fields that scripts build.

import { h, icon } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {string} [style] Further classes, such as `primary`.
 */
export function smallButton(label, onclick, style = "") {
  return h("button", { class: `button small ${style}`, type: "button", onclick }, label);
}

/** @type {(label: string, symbol: string, onclick: () => unknown, style: string) => HTMLElement} */
export function iconButton(label, symbol, onclick, style) {
  const named = { "aria-label": label, title: label };
  return h("button", { class: `button ${style}`, type: "button", ...named, onclick }, icon(symbol));
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} The control needs an id. */
export function field(label, control) {
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control);
}
