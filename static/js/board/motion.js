// How pieces arrive. With reduced motion they are simply there.

/** @import { Geometry } from "./geometry.js" */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const FALLING = "cubic-bezier(0.5, 0, 0.9, 0.6)";
const RISING = "cubic-bezier(0.1, 0.4, 0.5, 1)";
const DRAW_MS = 280;
const SET_DOWN_MS = 140;

/**
 * Drop, draw or set down a new piece. Returns the milliseconds until it is in place.
 * @param {Geometry} geometry
 * @param {SVGElement} piece
 * @param {number} cell
 */
export function arrive(geometry, piece, cell) {
  const parts = piece.firstElementChild;
  if (reducedMotion.matches || !parts) return 0;
  if (geometry.look === "frame") return fall(parts, geometry.centre(cell).y - geometry.face.y);
  if (geometry.look === "stones") {
    parts.animate({ transform: ["scale(1.3)", "none"], opacity: [0, 1] }, SET_DOWN_MS);
    return SET_DOWN_MS;
  }
  if (parts.lastElementChild) draw(parts.lastElementChild, DRAW_MS, 0);
  return DRAW_MS;
}

/**
 * @param {Element} disc
 * @param {number} distance
 */
function fall(disc, distance) {
  const duration = 140 + 17 * Math.sqrt(distance);
  const lands = 0.66;
  /** @type {(height: number, offset: number, easing: string) => Keyframe} */
  const at = (height, offset, easing) => ({
    transform: `translateY(${-height}px)`,
    offset,
    easing,
  });
  const bounce = Math.min(24, distance / 14);
  disc.animate(
    [at(distance, 0, FALLING), at(0, lands, RISING), at(bounce, 0.83, FALLING), at(0, 1, "linear")],
    duration,
  );
  return duration * lands;
}

/**
 * Trace a path whose `pathLength` is 1.
 * @param {Element} stroke
 * @param {number} duration
 * @param {number} delay
 */
export function draw(stroke, duration, delay) {
  if (reducedMotion.matches) return;
  stroke.animate(
    { strokeDasharray: ["1 2", "1 2"], strokeDashoffset: [1.05, 0] },
    { duration, delay, easing: "ease-out", fill: "backwards" },
  );
}

/**
 * @param {Element} element
 * @param {number} delay
 */
export function appear(element, delay) {
  if (reducedMotion.matches) return;
  element.animate({ opacity: [0, 1] }, { duration: 180, delay, fill: "backwards" });
}
