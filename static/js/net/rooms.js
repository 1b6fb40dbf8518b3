import { post } from "./api.js";

/**
 * @typedef {object} RoomRequest
 * @property {string} variant
 * @property {string[]} seats
 * @property {"private" | "public"} [visibility]
 * @property {{initial: number, increment: number} | null} [clock]
 * @property {boolean} [rated]
 * @property {string} [moves]
 * @property {number} [starter]
 * @property {boolean} [rotate]
 */

/**
 * Create a room and go to it. A refusal is thrown, for the caller to show.
 * @param {RoomRequest} request
 */
export async function openRoom(request) {
  const { code } = await post("/api/rooms/", request);
  location.assign(`/r/${code}/`);
}
