import { post } from "../net/api.js";

/**
 * Carry out one of the staff's actions. Resolves to a sentence that says what was done.
 * @param {object} action
 * @returns {Promise<string>}
 */
export async function act(action) {
  return (await post("/api/dashboard/actions/", action)).message;
}
