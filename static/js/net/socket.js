/**
 * `blocked` means that the server answers HTTP while sockets keep failing to open.
 * @typedef {"connecting" | "open" | "offline" | "blocked" | "closed"} SocketStatus
 */

/**
 * @typedef {object} SocketOptions
 * @property {(message: any) => void} onMessage
 * @property {(status: SocketStatus) => void} [onStatus]
 * @property {(code: number) => void} [onDrop] Told each close code; may call `close()` to give up.
 * @property {number} [silenceMs] Where the server sends heartbeats: reconnect after this silence.
 */

/** The close code for a banned visitor, and on the dashboard for anyone but staff. */
export const FORBIDDEN = 4403;
/** The close code for a room, tournament or class that is not there. */
export const NOT_FOUND = 4404;

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const OPENING_MS = 6000;
const FAILURES_WHEN_BLOCKED = 3;

/** A JSON WebSocket that reconnects by itself. */
export class Socket {
  /** @type {SocketStatus} */
  status = "connecting";
  /** @type {WebSocket | undefined} */
  #socket;
  #url;
  #options;
  #timer = 0;
  #attempts = 0;
  #failuresWhileReachable = 0;

  /**
   * @param {string} path
   * @param {SocketOptions} options
   */
  constructor(path, options) {
    this.#url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.#options = options;
    const retryNow = () => {
      if (this.status === "offline" && !document.hidden) this.reconnect();
    };
    addEventListener("online", retryNow);
    document.addEventListener("visibilitychange", retryNow);
    addEventListener("offline", () => {
      // A server on this device stays in reach, in which case the retry succeeds at once.
      if (this.status === "open") this.#drop(1006);
    });
    this.reconnect();
  }

  /**
   * Nothing is queued: returns whether the message left.
   * @param {object} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Open a new socket now, as is needed after becoming a guest or signing in. */
  reconnect() {
    this.#release();
    if (this.status === "open" || this.status === "closed") this.#report("connecting");
    const socket = (this.#socket = new WebSocket(this.#url));
    this.#dropAfter(OPENING_MS);
    socket.onopen = () => {
      this.#failuresWhileReachable = 0;
      this.#dropAfter(this.#options.silenceMs);
      this.#report("open");
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      // A server that refuses a socket says why before closing it, and must not be hurried.
      if (message.type !== "error") this.#attempts = 0;
      this.#dropAfter(this.#options.silenceMs);
      // Every socket carries the operator's switches, and the whole page hears of them.
      if (message.type === "site") {
        dispatchEvent(new CustomEvent("site", { detail: { ...message, from: this } }));
      }
      this.#options.onMessage(message);
    };
    socket.onclose = ({ code }) => this.#drop(code);
  }

  close() {
    this.#release();
    this.#report("closed");
  }

  /** @param {number} code */
  #drop(code) {
    const wasOpen = this.status === "open";
    this.#release();
    this.#options.onDrop?.(code);
    if (this.status === "closed") return;
    if (this.status !== "blocked") this.#report("offline");
    if (!wasOpen) this.#diagnose();
    const wait = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#attempts++);
    // Jitter keeps a restarted server from meeting all its clients at once.
    this.#timer = setTimeout(() => this.reconnect(), wait * (0.5 + Math.random() / 2));
  }

  async #diagnose() {
    const health = await fetch("/healthz", { cache: "no-store" }).catch(() => null);
    if (this.status !== "offline" && this.status !== "blocked") return;
    this.#failuresWhileReachable = health?.ok ? this.#failuresWhileReachable + 1 : 0;
    this.#report(this.#failuresWhileReachable >= FAILURES_WHEN_BLOCKED ? "blocked" : "offline");
  }

  /** @param {number | undefined} ms */
  #dropAfter(ms) {
    clearTimeout(this.#timer);
    if (ms) this.#timer = setTimeout(() => this.#drop(1006), ms);
  }

  #release() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /** @param {SocketStatus} status */
  #report(status) {
    if (status === this.status) return;
    this.status = status;
    this.#options.onStatus?.(status);
  }
}
