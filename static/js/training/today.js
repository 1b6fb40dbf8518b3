import { get } from "../net/api.js";

/** The visitor's own date, as YYYY-MM-DD. */
export function ownDay() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @returns {Promise<Wire.Today>} */
export function fetchToday() {
  // The server refuses a day that is not today anywhere. Asked without one, it uses UTC's.
  return get(`/api/today/?day=${ownDay()}`).catch(() => get("/api/today/"));
}
