import { FORBIDDEN, NOT_FOUND, Socket } from "../net/socket.js";

/**
 * Hear one type of message from a class, until it is closed or the visitor is no longer in it.
 * @param {string | undefined} code
 * @param {"class" | "class_game"} type
 * @param {(news: any) => void} listener
 */
export function followClass(code, type, listener) {
  const socket = new Socket(`/ws/classes/${code}/`, {
    onMessage: (message) => message.type === type && listener(message),
    // Each further try would count as a wrong code against the whole school's address.
    onDrop: (closed) => (closed === FORBIDDEN || closed === NOT_FOUND) && socket.close(),
  });
}
