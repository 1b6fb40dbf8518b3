import { post } from "./api.js";

/** @typedef {Wire.NewRoom} RoomRequest */

/**
 * Create a room and go to it. A refusal is thrown, for the caller to show.
 * @param {RoomRequest} request
 */
export async function openRoom(request) {
  const { code } = await post("/api/rooms/", request);
  location.assign(`/r/${code}/`);
}
