import { openRoom } from "../net/rooms.js";
import { set } from "../ui/dom.js";

/** @type {Element | null} */
let busyButton = null;

/**
 * Open one room however often the button is pressed.
 * @param {Element} button
 * @param {Wire.NewRoom} request
 * @param {(message: string) => void} refuse
 */
export async function start(button, request, refuse) {
  if (busyButton) return;
  busyButton = set(button, { "aria-disabled": "true" });
  try {
    await openRoom(request);
  } catch (error) {
    release();
    const { code, message } = /** @type {import("../net/api.js").ApiError} */ (error);
    if (code !== "guests_off") return refuse(message);
    location.assign(
      `/accounts/login/?next=${encodeURIComponent(location.pathname + location.search)}`,
    );
  }
}

function release() {
  busyButton?.removeAttribute("aria-disabled");
  busyButton = null;
}

// The Back button can restore this page exactly as it was left.
addEventListener("pageshow", release);
