import { find, h, icon } from "./dom.js";

const TOAST_MS = 4500;
const SPOKEN_KEPT = 4;

/**
 * Show a passing message, which screen readers also speak.
 * @param {string} text
 * @param {"info" | "good" | "bad"} [tone]
 */
export function toast(text, tone = "info") {
  const shelf = find("#toasts");
  [...shelf.children].find((shown) => shown.textContent === text)?.remove();
  const symbol = { info: "info", good: "check", bad: "warning" }[tone];
  const element = h("div", { class: "toast row" }, icon(symbol), text);
  shelf.append(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/** @param {{message: string}} error */
export function complain({ message }) {
  toast(message, "bad");
}

/**
 * Say something to screen readers alone. Lines are appended, so a quick reply does not cut one off.
 * @param {string} text
 */
export function announce(text) {
  const log = find("#announcer");
  log.append(h("p", {}, text));
  if (log.childElementCount > SPOKEN_KEPT) log.firstElementChild?.remove();
}
