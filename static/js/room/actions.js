// What this visitor can do now: offers, claims, resigning, and the ways on from a finished game.

import { analysisLink } from "../game/wording.js";
import { confirmDialog } from "../ui/dialog.js";
import { find, h, icon, redraw } from "../ui/dom.js";
import { session, state } from "./room.js";

/** @import { Offer } from "../game/types.js" */
/** @typedef {{label: string, icon?: string, style?: string, href?: string, run?: () => unknown, disabled?: boolean}} Action */
/** @typedef {{text: string, actions: Action[]}} Prompt */

/** @type {Record<Offer, {theirs: string, mine: string}>} */
export const OFFER_WORDS = {
  draw: { theirs: "offers a draw", mine: "Draw offered" },
  takeback: { theirs: "asks to take a move back", mine: "Takeback requested" },
  rematch: { theirs: "wants a rematch", mine: "Rematch offered" },
};
export const OFFERS = /** @type {Offer[]} */ (Object.keys(OFFER_WORDS));

export function showActions() {
  const prompts = [...OFFERS.flatMap(offerPrompt), ...claimPrompts()];
  redraw(find("#prompts"), prompts, () =>
    prompts.map(({ text, actions }) =>
      h(
        "div",
        { class: "prompt" },
        h("p", {}, text),
        h("div", { class: "cluster" }, actions.map(control)),
      ),
    ),
  );
  const actions = currentActions();
  redraw(find("#actions"), actions, () => actions.map(control));
}

/** @param {Action} action */
function control({ label, icon: symbol, style = "", href, run, disabled }) {
  const attributes = { class: `button small ${style}`, href, onclick: run, disabled };
  return h(href ? "a" : "button", attributes, symbol && icon(symbol), label);
}

/** @returns {Action[]} */
function currentActions() {
  const { game, snapshot, mySeats } = state;
  if (snapshot.status === "waiting" && state.watching && !mySeats.length) {
    return [
      { label: "Take a seat", style: "primary", run: () => state.update({ watching: false }) },
    ];
  }
  if (game?.result) return afterGame(game.number, game.moves);
  if (!game || !state.turn || !mySeats.length) return [];

  /** @type {Action[]} */
  const actions = [];
  const hasMoved = game.moves.some(
    (_, ply) => ply >= game.opening && mySeats.includes(ply % snapshot.seats.length),
  );
  if (!snapshot.rated) actions.push(offerAction("takeback", "Take back", "undo", !hasMoved));
  if (state.hasOtherPeople && !snapshot.seats.some(({ engine }) => engine)) {
    actions.push(offerAction("draw", "Offer draw", "draw", false));
  }
  return [...actions, { label: "Resign", icon: "flag", run: resign }];
}

/**
 * @param {number} number
 * @param {string[]} moves
 * @returns {Action[]}
 */
function afterGame(number, moves) {
  const { code, variant, seats, status } = state.snapshot;
  const runsEngines = state.isHost && seats.every(({ engine }) => engine);
  const mayRematch = status === "finished" && (state.mySeats.length > 0 || runsEngines);
  const rematch = {
    ...offerAction("rematch", "Rematch", "rematch", false),
    style: "primary lead-action",
  };
  const study = [
    { label: "Review", icon: "chart", href: `/r/${code}/${number}/review/` },
    { label: "Analyse", icon: "analysis", href: analysisLink(variant, moves) },
  ];
  return [
    ...(mayRematch && !state.askedFor("rematch").length ? [rematch] : []),
    ...(moves.length ? study : []),
    { label: "New game", href: "/", run: withdrawRematch },
  ];
}

function withdrawRematch() {
  if (state.askedFor("rematch").some((seat) => state.mySeats.includes(seat)))
    session.ask("withdraw", { offer: "rematch" });
}

/**
 * @param {Offer} offer
 * @param {string} label
 * @param {string} symbol
 * @param {boolean} impossible
 * @returns {Action}
 */
function offerAction(offer, label, symbol, impossible) {
  const disabled = impossible || state.askedFor(offer).length > 0;
  return { label, icon: symbol, disabled, run: () => askFor(offer) };
}

/**
 * Names the turn, so that a double click cannot take back twice.
 * @param {Offer} offer
 */
function askFor(offer) {
  return session.ask(offer, { turn: state.game?.turn?.id });
}

/**
 * @param {Offer} offer
 * @returns {Prompt[]}
 */
function offerPrompt(offer) {
  const asked = state.askedFor(offer);
  if (!asked.length || state.snapshot.status === "closed") return [];
  if (asked.some((seat) => state.mySeats.includes(seat))) {
    const withdraw = { label: "Withdraw", run: () => session.ask("withdraw", { offer }) };
    return [{ text: OFFER_WORDS[offer].mine, actions: [withdraw] }];
  }
  const answers = [
    { label: "Accept", style: "primary", run: () => askFor(offer) },
    { label: "Decline", run: () => session.ask("decline", { offer }) },
  ];
  const text = `${state.names[asked[0]]} ${OFFER_WORDS[offer].theirs}`;
  return [{ text, actions: state.mySeats.length ? answers : [] }];
}

/** @returns {Prompt[]} */
function claimPrompts() {
  if (!state.turn || !state.mySeats.length || state.connection !== "open") return [];
  return state.names.flatMap((name, seat) => {
    const claimIn = state.presenceOf(seat)?.claim_in;
    if (claimIn == null || state.mySeats.includes(seat)) return [];
    const seconds = Math.ceil((claimIn - performance.now() + state.presenceAt) / 1000);
    const label = state.names.length === 2 ? "Claim the win" : "End the game";
    if (seconds > 0)
      return [
        { text: `${name} is away. You can ${label.toLowerCase()} in ${seconds} s.`, actions: [] },
      ];
    return [
      {
        text: `${name} has left`,
        actions: [{ label, style: "primary", run: () => session.ask("claim") }],
      },
    ];
  });
}

async function resign() {
  // Named before the question, so that a slow answer cannot give up the next game.
  const game = state.game?.number;
  const text =
    state.names.length === 2
      ? "The game ends as a loss."
      : "The game ends for all three, with no winner.";
  if (await confirmDialog({ title: "Resign this game?", text, action: "Resign", danger: true })) {
    session.ask("resign", { game });
  }
}
