// The home page's socket, and the parts of the page that it feeds.

import { FORBIDDEN, Socket } from "../net/socket.js";
import { start } from "../play/start.js";
import { fill, find, h, set } from "../ui/dom.js";
import { liveGame, openRoomRow, ownRoomRow } from "./cards.js";
import "./open-seek.js";
import { QuickPlay } from "./quick-play.js";
import { RoomList } from "./room-list.js";

const me = find("#quick-play").dataset.player ?? "";
const online = find("#online");
const socket = new Socket("/ws/lobby/", {
  onMessage(message) {
    if (message.type === "rooms") lists[message.list]?.show(message);
    else if (message.type === "crowd") showCrowd(message);
    else if (message.type === "search_ended") quickPlay.end(message.code);
    else if (message.type === "error") quickPlay.refused(message);
  },
  onStatus(status) {
    if (status === "open") quickPlay.resume();
    else
      fill(
        set(online, { class: "badge warn" }),
        status === "connecting" ? "Connecting" : "Offline",
      );
  },
  onDrop(code) {
    if (code === FORBIDDEN) socket.close();
  },
});
const quickPlay = new QuickPlay(socket, Boolean(me));

/** @type {Record<string, RoomList>} */
const lists = {
  mine: new RoomList("mine", socket, (room) => ownRoomRow(room, me)),
  open: new RoomList("open", socket, (room) => openRoomRow(room, me)),
  live: new RoomList("live", socket, liveGame),
};

/** @param {Wire.CrowdCount} crowd */
function showCrowd(crowd) {
  const words = `${crowd.online.toLocaleString("en")} online`;
  fill(set(online, { class: "badge good" }), h("span", { class: "dot" }), words);
  quickPlay.showCounts(crowd.searching);
}

/** @type {Record<string, Wire.NewRoom>} */
const offered = {
  "#open-room": { variant: "7x6k4g", seats: ["me", "open"], clock: { initial: 300, increment: 3 } },
  "#exhibition": { variant: "7x6k4g", seats: ["hard", "medium"] },
};
for (const [selector, request] of Object.entries(offered)) {
  const button = find(selector);
  button.onclick = () => start(button, { ...request, visibility: "public" });
}

// A page that is kept for the Back button must not stay in a pool, or count as online.
addEventListener("pagehide", () => {
  quickPlay.stop();
  socket.close();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
