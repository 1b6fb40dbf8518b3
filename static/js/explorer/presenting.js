// Filling the screen with the search, for a projector.

import { find } from "../ui/dom.js";

export function offerPresenting() {
  const button = find("#present");
  /** @param {boolean} on */
  const present = (on) => {
    document.documentElement.classList.toggle("presenting", on);
    button.setAttribute("aria-pressed", `${on}`);
  };
  button.addEventListener("click", () => {
    const on = button.getAttribute("aria-pressed") !== "true";
    present(on);
    // Where the browser refuses full screen, the layout alone still helps.
    if (on) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  });
  document.addEventListener("fullscreenchange", () => present(document.fullscreenElement !== null));
}
