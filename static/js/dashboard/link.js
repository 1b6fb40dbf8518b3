import { Socket } from "../net/socket.js";
import { fill, find, h, set } from "../ui/dom.js";

const WORDS = {
  connecting: ["Connecting", ""],
  open: ["Live", "good"],
  offline: ["Offline: reconnecting", "bad"],
  blocked: ["This network blocks live updates", "bad"],
  closed: ["Signed out", "bad"],
};
const NOT_STAFF = 4403;

/**
 * Open one of the dashboard's sockets, and keep the page's badge true to it.
 * @param {string} path
 * @param {(message: any) => void} onMessage
 * @param {() => void} [onOpen]
 */
export function openLink(path, onMessage, onOpen) {
  /** @param {keyof typeof WORDS} status */
  const onStatus = (status) => {
    const [words, tone] = WORDS[status];
    fill(set(find("#link"), { class: `badge ${tone}` }), h("span", { class: "dot" }), words);
    find(".dashboard").classList.toggle("stale", tone === "bad");
    if (status === "open") onOpen?.();
  };
  onStatus("connecting");
  const socket = new Socket(path, {
    onStatus,
    onMessage: (message) => {
      if (message.type === "site") showAnnouncement(message.announcement);
      onMessage(message);
    },
    onDrop: (code) => {
      if (code !== NOT_STAFF) return;
      socket.close();
      // The server then says what is needed: to sign in, or to be staff.
      location.reload();
    },
  });
  return socket;
}

/** @param {string} text */
function showAnnouncement(text) {
  find("#announcement").hidden = !text;
  find("#announcement span").textContent = text;
}
