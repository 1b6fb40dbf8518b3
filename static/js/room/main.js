// Starts the room page: each part of it is a function of the room's state.

import { MoveList } from "../game/move-list.js";
import { showNote } from "../game/note.js";
import { find } from "../ui/dom.js";
import { showActions } from "./actions.js";
import { showChat } from "./chat.js";
import { showDoor } from "./door.js";
import { showHeading } from "./heading.js";
import { narrate } from "./narration.js";
import { showClocks, showPlayers } from "./players.js";
import { state } from "./room.js";
import { showStatus } from "./status.js";

const TICK_MS = 100;

const moveList = new MoveList((viewing) => state.update({ viewing }));

const backButton = find("#back-to-live");
backButton.addEventListener("click", () => state.update({ viewing: null }));

state.subscribe(({ playedMoves, shownMoves, names, game, viewing }) => {
  showHeading();
  showPlayers();
  showDoor();
  showStatus();
  showActions();
  moveList.show(playedMoves, shownMoves.length, names);
  backButton.hidden = viewing === null;
  find("#looking-at").textContent = `${shownMoves.length} of ${playedMoves.length}`;
  showNote(shownMoves, game?.notes ?? [], names);
  showChat();
  narrate();
});

setInterval(() => {
  if (document.hidden || !state.turn) return;
  showClocks();
  showStatus();
  showActions();
}, TICK_MS);
