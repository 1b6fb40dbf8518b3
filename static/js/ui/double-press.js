// Keeping a press from landing on something that it was not meant for.

/** The longest double click that operating systems recognise by default. */
export const DOUBLE_PRESS_MS = 500;

/** @type {WeakMap<Element, number>} */
const steadyUntil = new WeakMap();

/**
 * Have the buttons in an element ignore pointers for a moment. Call it when they appear or change,
 * since a finger may already be on its way to whatever was there before.
 * @param {Element} element
 */
export function steady(element) {
  const until = performance.now() + DOUBLE_PRESS_MS;
  steadyUntil.set(element, until);
  element.classList.add("steadying");
  const release = () => {
    if (steadyUntil.get(element) !== until) return;
    const wait = until - performance.now();
    if (wait > 0) setTimeout(release, wait);
    else element.classList.remove("steadying");
  };
  release();
}

/**
 * Have a double press on a button in an element count once, by pointer or by key.
 * @param {Element} element
 */
export function ignoreDoublePresses(element) {
  let pressedAt = -Infinity;
  /** @param {Event} event */
  const onClick = (event) => {
    if (!(event.target instanceof Element && event.target.closest("button"))) return;
    if (performance.now() - pressedAt < DOUBLE_PRESS_MS) event.stopPropagation();
    pressedAt = performance.now();
    steady(element);
  };
  element.addEventListener("click", onClick, { capture: true });
}
