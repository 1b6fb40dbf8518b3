// The custom game form. Each change puts the other fields right, so it is always valid.

import { parseVariant } from "../board/notation.js";
import { get } from "../net/api.js";
import { find, pageData, set } from "../ui/dom.js";
import { sampleMoves } from "./samples.js";
import { SeatMenu } from "./seat-menu.js";
import { start } from "./start.js";

/** Dragging a slider asks for the menus of the board where it stops, not of each one it passes. */
const MENU_DELAY_MS = 120;

const form = find("#setup", HTMLFormElement);
/** @param {string} id */
const input = (id) => find(`#${id}`, HTMLInputElement);
/** @param {string} name */
const choice = (name) => /** @type {RadioNodeList} */ (form.elements.namedItem(name));
const menus = [1, 2, 3].map((number) => new SeatMenu(find(`.setup-seat:has(#seat-${number})`)));
/** @type {{rated_variants: string[]}} */
const limits = pageData("form-limits");

let menusFor = "";
let menusReady = Promise.resolve();

const players = () => Number(choice("players").value);
const seats = () => menus.slice(0, players()).map(({ value }) => value);

function variant() {
  const size = `${input("width").value}x${input("height").value}k${input("k").value}`;
  return size + (input("gravity").checked ? "g" : "") + (players() === 3 ? "p3" : "");
}

/** @param {string} written */
function adopt(written) {
  const { width, height, k, gravity, players: count } = parseVariant(written);
  input("k").max = `${k}`;
  for (const [id, value] of Object.entries({ width, height, k })) input(id).value = `${value}`;
  input("gravity").checked = gravity;
  choice("players").value = `${count}`;
  reconcile();
}

function reconcile() {
  input("k").max = `${Math.max(input("width").valueAsNumber, input("height").valueAsNumber)}`;
  for (const id of ["width", "height", "k"])
    find(`[data-value-of=${id}]`).textContent = input(id).value;

  const twoPlay = players() === 2;
  menus[2].element.hidden = find("label:has([name=starter][value='2'])").hidden = twoPlay;
  if (twoPlay && choice("starter").value === "2") choice("starter").value = "0";

  const customClock = find("#custom-clock", HTMLFieldSetElement);
  customClock.hidden = customClock.disabled = choice("clock").value !== "custom";

  const unratable = whyUnratable();
  input("rated").disabled = unratable !== null;
  input("rated").checked &&= unratable === null;
  find("#rated-help").textContent = unratable ?? "The result changes both players’ ratings.";

  if (menusFor === variant()) return;
  menusFor = variant();
  showVariant(menusFor);
  menusReady = loadMenus(menusFor);
}

function whyUnratable() {
  if (!("registered" in form.dataset)) return "Sign in to play rated games.";
  if (!limits.rated_variants.includes(variant()))
    return "Only Connect Four, its 8×8 board and gomoku are rated.";
  if (!input("rotate").checked) return "In a rated series the players take turns to start.";
  return `${seats().sort()}` === "me,open"
    ? null
    : "A rated game is between you and someone you invite.";
}

/** @param {string} written */
function showVariant(written) {
  const { width, height, k, players: count } = parseVariant(written);
  set(find("#preview"), { moves: null, variant: written }).setAttribute(
    "moves",
    sampleMoves(written),
  );
  find("#summary").textContent =
    `${k} in a row on ${width}×${height}, ${count === 3 ? "three" : "two"} players`;
  for (const button of form.querySelectorAll("[data-preset]")) {
    set(button, { "aria-pressed": `${button.getAttribute("data-preset") === written}` });
  }
}

/** @param {string} written */
async function loadMenus(written) {
  await new Promise((resolve) => setTimeout(resolve, MENU_DELAY_MS));
  if (written !== menusFor) return;
  try {
    const catalog = await get(`/api/engines/?variant=${written}`);
    if (written === menusFor) for (const menu of menus) menu.offer(catalog);
  } catch (error) {
    menusFor = "";
    showProblem(/** @type {Error} */ (error).message);
  }
}

/** @param {string} message */
function showProblem(message) {
  set(find("#problem"), { hidden: !message }).textContent = message;
}

function clock() {
  const { value } = choice("clock");
  if (!value) return undefined;
  const [initial, increment] =
    value === "custom" ? [input("initial").value, input("increment").value] : value.split("+");
  return { initial: Number(initial), increment: Number(increment) };
}

form.addEventListener("input", () => {
  showProblem("");
  reconcile();
});

for (const button of form.querySelectorAll("[data-preset]")) {
  button.addEventListener("click", () => adopt(button.getAttribute("data-preset") ?? ""));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await menusReady;
  const starter = choice("starter").value;
  const first = starter === "random" ? Math.floor(Math.random() * players()) : Number(starter);
  const request = {
    variant: variant(),
    seats: seats(),
    starter: first,
    rotate: input("rotate").checked,
    clock: clock(),
    rated: input("rated").checked,
  };
  start(
    find("#create"),
    { ...request, visibility: input("public").checked ? "public" : "private" },
    showProblem,
  );
});

reconcile();
