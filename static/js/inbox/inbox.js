// What is waiting for this visitor, kept fresh for whichever parts of the page show it.

import { get, post } from "../net/api.js";
import { countInTitle } from "../ui/title.js";

/** Several changes often come together. */
const GATHER_MS = 200;

/** @type {((inbox: Wire.Inbox) => void)[]} */
const listeners = [showCounts];
/** @type {Wire.Inbox | null} */
let latest = null;
let timer = 0;
let asked = 0;

/** @param {(inbox: Wire.Inbox) => void} listener */
export function followInbox(listener) {
  listeners.push(listener);
  if (latest) listener(latest);
}

export function refreshInbox() {
  clearTimeout(timer);
  timer = setTimeout(() => take(get("/api/inbox/")), GATHER_MS);
}

/** @param {string} [room] Only this room's. */
export function markRead(room) {
  return take(post("/api/inbox/", { room }));
}

/** @param {Promise<Wire.Inbox>} request A failure is ignored: reconnecting asks again. */
async function take(request) {
  const number = ++asked;
  const inbox = await request.catch(() => null);
  if (!inbox || number !== asked) return;
  latest = inbox;
  for (const listener of listeners) listener(inbox);
}

/** @param {Wire.Inbox} inbox */
function showCounts({ turns, notifications }) {
  const elsewhere = turns.filter(({ code }) => location.pathname !== `/r/${code}/`).length;
  const news = notifications.filter(({ kind, read }) => !read && kind !== "turn").length;
  countInTitle(elsewhere);
  for (const badge of document.querySelectorAll("[data-inbox-count]")) {
    badge.toggleAttribute("hidden", !(elsewhere + news));
    badge.textContent = `${elsewhere + news}`;
  }
}
