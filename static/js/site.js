// What every page has: thumbnails, copy buttons and menus.

import "./board/mini-board.js";
import { copy } from "./ui/copy.js";

/** @returns {NodeListOf<HTMLDetailsElement>} */
const openMenus = () => document.querySelectorAll("details.menu[open]");

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const text = target.closest("[data-copy]")?.getAttribute("data-copy");
  if (text) copy(text);
  for (const menu of openMenus()) {
    if (!menu.contains(target) || target.closest(".menu-items :is(a, button)")) menu.open = false;
  }
});

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary")?.focus();
  }
});
