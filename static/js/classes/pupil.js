import { goToGame } from "../lobby/going.js";
import { post } from "../net/api.js";
import { start } from "../play/start.js";
import { confirmDialog } from "../ui/dialog.js";
import { find, set } from "../ui/dom.js";
import { followClass } from "./class-socket.js";

const { code } = find("#class").dataset;
/** @type {string[] | null} */
let known = null;

followClass(code, "class_game", hear);

/** @param {Wire.ClassGame} news */
function hear({ room, tournaments }) {
  set(find("#own-game"), { hidden: !room, href: room && `/r/${room}/` });
  if (room) goToGame(room);
  const fresh = known && tournaments.find((each) => !known?.includes(each));
  if (fresh && !room) location.assign(`/t/${fresh}/`);
  known = tournaments;
}

for (const button of document.querySelectorAll("button")) {
  const { variant, moves = "" } = button.dataset;
  const seats = ["me", "impossible"];
  if (moves.split(" ").filter(Boolean).length % 2) seats.reverse();
  if (variant) button.onclick = () => start(button, { variant, moves, seats, rotate: false });
}

document.querySelector("#leave-class")?.addEventListener("click", async () => {
  const submit = () => post(`/api/classes/${code}/leave/`);
  if (await confirmDialog({ title: "Leave this class?", action: "Leave", danger: true, submit }))
    location.assign("/classes/");
});
