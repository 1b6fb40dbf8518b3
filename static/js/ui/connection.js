import { h, redraw } from "./dom.js";

/** @import { SocketStatus } from "../net/socket.js" */

const BADGES = {
  connecting: ["Connecting", ""],
  open: ["Live", "good"],
  offline: ["Reconnecting", "warn"],
  blocked: ["Blocked", "bad"],
  closed: ["Offline", "bad"],
};

/**
 * Fill an element with the badge for a socket's status.
 * @param {HTMLElement} element
 * @param {SocketStatus} status
 */
export function showConnection(element, status) {
  const [word, tone] = BADGES[status];
  redraw(element, word, () =>
    h("span", { class: `badge ${tone}` }, h("span", { class: "dot" }), word),
  );
}
