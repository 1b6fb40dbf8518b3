import { state } from "../room/room.js";
import { showStanding } from "./standing.js";

let shownFor = "";

state.subscribe(({ snapshot, game, me }) => {
  const stage = JSON.stringify([game?.number, Boolean(game?.result), me?.id]);
  if (!game || stage === shownFor) return;
  shownFor = stage;
  showStanding(`/api/rooms/${snapshot.code}/${game.number}/standing/`);
});
