// In a game that waits for its players: the way to the next one.

import { state } from "../room/room.js";
import { fill, find, icon, set } from "../ui/dom.js";
import { followInbox, markRead } from "./inbox.js";

const { code } = state.snapshot;
/** @type {Wire.Inbox | null} */
let inbox = null;
let marking = false;

followInbox((latest) => {
  inbox = latest;
  show();
});
state.subscribe(show);
document.addEventListener("visibilitychange", show);

function show() {
  find("#patient").hidden = !state.mySeats.length || !state.hasOtherPeople;
  const others = inbox?.turns.filter((game) => game.code !== code) ?? [];
  const hidden = !others.length || (state.isMyTurn && !state.pending);
  const next = set(find("#next-turn"), { hidden, href: others[0] && `/r/${others[0].code}/` });
  const label = `Next game (${others.length})`;
  if (next.textContent !== label) fill(next, label, icon("arrow-right"));
  const unread = inbox?.notifications.some(({ read, link }) => !read && link === `/r/${code}/`);
  if (!unread || document.hidden || marking) return;
  marking = true;
  markRead(code).finally(() => (marking = false));
}
