// The home page's cards, which say what is waiting for this visitor.

import { start } from "../play/start.js";
import { find, set } from "../ui/dom.js";
import { face } from "./face.js";
import { fetchToday } from "./today.js";

// The cards make sense as they are, so a failure needs no message.
fetchToday().then(show, () => {});

/** @param {Wire.Today} today */
function show({ daily, due, ladders }) {
  const card = find("#today-daily");
  set(find("mini-board", HTMLElement, card), { moves: daily.moves.join(" ") });
  const days = daily.streak === 1 ? "1 day" : `${daily.streak} days`;
  if (daily.solved) describe(card, "The daily puzzle", `Solved. Your streak is ${days}.`);
  else if (daily.streak) describe(card, "The daily puzzle", `Keep up your streak of ${days}.`);

  const { variant, next } = ladders.reduce((a, b) => (b.games > a.games ? b : a));
  const rung = find("#today-rung");
  rung.querySelector(".face")?.replaceWith(face(next.number));
  const game = variant === ladders[0].variant ? "Connect Four" : "gomoku";
  describe(rung, `Play ${next.name}`, `Rung ${next.number} of the ${game} ladder.`);
  rung.addEventListener("click", (event) => {
    event.preventDefault();
    start(rung, { variant, seats: ["me", next.engine] });
  });

  if (!due) return;
  const waiting = due === 1 ? "1 is ready to try again." : `${due} are ready to try again.`;
  describe(set(find("#today-study"), { href: "/puzzles/mistakes/" }), "Your mistakes", waiting);
}

/** @type {(card: HTMLElement, heading: string, text: string) => void} */
function describe(card, heading, text) {
  find("h3", HTMLElement, card).textContent = heading;
  find("p", HTMLElement, card).textContent = text;
}
