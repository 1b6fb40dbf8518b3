import { set, svg } from "./dom.js";

const SIDE = 4;
const HUES = 12;

/** `<player-avatar player="p_81">`: a small symmetrical board, always the same for one id. */
class PlayerAvatar extends HTMLElement {
  connectedCallback() {
    const draw = dice(Number(this.getAttribute("player")?.replace("p_", "")));
    const hue = (360 / HUES) * draw(HUES);
    const colours = [null, `hsl(${hue + 60 * (2 + draw(3))} 90% 72%)`, "#fffefb"];
    const discs = [];
    for (let row = 0; row < SIDE; row++) {
      for (let column = 0; column < SIDE / 2; column++) {
        const fill = colours[draw(colours.length)] ?? `hsl(${hue} 50% 27%)`;
        for (const x of [column, SIDE - 1 - column]) {
          discs.push(svg("circle", { cx: x + 1, cy: row + 1, r: 0.44, fill }));
        }
      }
    }
    const size = SIDE + 1;
    const ground = svg("rect", { width: size, height: size, rx: 1.2, fill: `hsl(${hue} 50% 38%)` });
    const frame = { viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" };
    this.replaceChildren(svg("svg", frame, ground, ...discs));
  }
}

customElements.define("player-avatar", PlayerAvatar);

/** @param {string} player */
export function avatar(player) {
  return set(document.createElement("player-avatar"), { player });
}

/**
 * Whole numbers below a bound, which differ widely between neighbouring seeds.
 * @param {number} seed
 */
function dice(seed) {
  let state = seed;
  return (/** @type {number} */ bound) => {
    state = Math.imul(state + 0x9e3779b9, 0x85ebca6b);
    state ^= state >>> 15;
    return (Math.imul(state, 0xc2b2ae35) >>> 16) % bound;
  };
}
