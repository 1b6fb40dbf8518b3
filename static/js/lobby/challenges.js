// On every page of a signed-in player: the challenges that they have sent and received.

import { post } from "../net/api.js";
import { Socket } from "../net/socket.js";
import { find, h, icon, redraw } from "../ui/dom.js";
import { announce, toast } from "../ui/toast.js";
import { termsText } from "./wording.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Player } from "../game/types.js" */
/** @import { Terms } from "./wording.js" */

/** @typedef {Terms & {id: number, from: Player, to: Player, state: string, code: string | null}} Challenge */

const SENT_AWAY = 4403;
const SHOWN_AT_ONCE = 3;

const shelf = find("#challenges");
/** @type {Set<number>} Challenges that this page has seen open, so that it acts on each answer once. */
const awaited = new Set();
/** @type {number | null} */
let sentFromHere = null;

const socket = new Socket("/ws/challenges/", {
  onMessage: (message) => message.type === "challenges" && show(message),
  onDrop: (code) => code === SENT_AWAY && socket.close(),
});
addEventListener("pagehide", () => socket.close());
addEventListener("pageshow", ({ persisted }) => persisted && socket.reconnect());

/** @param {Challenge} challenge One that this page has just sent, which may be answered at once. */
export function awaitAnswer(challenge) {
  sentFromHere = challenge.id;
  awaited.add(challenge.id);
}

/** @param {{sent: Challenge[], received: Challenge[]}} message */
function show({ sent, received }) {
  for (const challenge of sent) follow(challenge);
  for (const challenge of received.filter(({ id }) => !awaited.has(id))) {
    awaited.add(challenge.id);
    announce(`${challenge.from.name} challenges you: ${termsText(challenge)}.`);
  }
  const own = sent.filter(
    ({ state, code }) => state !== "declined" && location.pathname !== `/r/${code}/`,
  );
  shelf.hidden = !own.length && !received.length;
  redraw(shelf, [own, received], () => [
    ...own.map(sentCard),
    ...received.slice(0, SHOWN_AT_ONCE).map(receivedCard),
  ]);
}

/** @param {Challenge} challenge */
function follow({ id, state, code, to }) {
  if (state === "open") awaited.add(id);
  else if (!awaited.delete(id)) return;
  else if (!code) toast(`${to.name} declined your challenge.`);
  // The player's other background tabs keep their place.
  else if (id === sentFromHere || !document.hidden) location.assign(`/r/${code}/`);
}

/** @param {Challenge} challenge */
function sentCard(challenge) {
  const { to, code } = challenge;
  if (!code)
    return card(`Waiting for ${to.name}`, challenge, button(challenge, "cancel", "Cancel"));
  const link = h("a", { class: "button primary small", href: `/r/${code}/` }, "Go to the game");
  return card(`${to.name} accepted`, challenge, link);
}

/** @param {Challenge} challenge */
function receivedCard(challenge) {
  const answers = [button(challenge, "decline", "Decline"), button(challenge, "accept", "Accept")];
  return card(`${challenge.from.name} challenges you`, challenge, ...answers);
}

/**
 * @param {string} heading
 * @param {Terms} terms
 * @param {...Child} controls
 */
function card(heading, terms, ...controls) {
  return h(
    "div",
    { class: "card compact stack tight" },
    h(
      "div",
      {},
      icon("swords"),
      " ",
      h("strong", {}, heading),
      h("p", { class: "muted small" }, termsText(terms)),
    ),
    h("div", { class: "actions" }, controls),
  );
}

/**
 * @param {Challenge} challenge
 * @param {"accept" | "decline" | "cancel"} verb
 * @param {string} label
 */
function button({ id }, verb, label) {
  const onclick = () =>
    post(`/api/challenges/${id}/${verb}/`).then(
      ({ code }) => code && location.assign(`/r/${code}/`),
      ({ message }) => toast(message, "bad"),
    );
  return h(
    "button",
    { class: `button small${verb === "accept" ? " primary" : ""}`, type: "button", onclick },
    label,
  );
}
