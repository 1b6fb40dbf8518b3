import { get } from "../net/api.js";

/** The visitor's own date, as YYYY-MM-DD. */
export function ownDay() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @returns {Promise<Wire.Today>} */
export function fetchToday() {
  // A device with a wrong date still gets the ladder.
  return get(`/api/today/?day=${ownDay()}`).catch(() => get("/api/today/"));
}
