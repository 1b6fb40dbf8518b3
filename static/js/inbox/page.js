import { miniBoard } from "../board/mini-board.js";
import { longTimeText } from "../game/wording.js";
import { answerButton, followChallenges } from "../lobby/notice-cards.js";
import { termsText } from "../lobby/wording.js";
import { post } from "../net/api.js";
import { fill, find, h, redraw } from "../ui/dom.js";
import { complain } from "../ui/toast.js";
import { followInbox, markRead } from "./inbox.js";
import { subscribe, subscription, unsubscribe, whyNoPush } from "./push.js";

const SOON = 6 * 60 * 60;

const push = find("#push", HTMLInputElement);
const digest = find("#digest", HTMLInputElement);
/** @type {Set<number>} What was new during this visit stays marked, though it is now read. */
const fresh = new Set();

followInbox(({ turns, waiting, notifications, unread }) => {
  for (const { at, read } of notifications) if (!read) fresh.add(at);
  // A turn has a row of its own above.
  const news = notifications.filter(({ kind }) => kind !== "turn");
  find("#no-turns").hidden = turns.length > 0;
  redraw(find("#turns"), turns, () => turns.map((game) => gameRow(game, true)));
  showList("#waiting", waiting, (game) => gameRow(game, false));
  showList("#news", news, newsRow);
  if (unread && !document.hidden) markRead();
});

followChallenges(({ sent, received }) => {
  const open = [...received, ...sent].filter(({ state, clock }) => state === "open" && clock?.days);
  showList("#offers", open, (challenge) => {
    const mine = sent.includes(challenge);
    const heading = mine
      ? `Waiting for ${challenge.to.name}`
      : `${challenge.from.name} challenges you`;
    const answers = mine
      ? [answerButton(challenge, "cancel", "Cancel")]
      : [
          answerButton(challenge, "decline", "Decline"),
          answerButton(challenge, "accept", "Accept"),
        ];
    const buttons = h("div", { class: "cluster" }, answers);
    return h("li", {}, words(heading, termsText(challenge)), buttons);
  });
});

/**
 * @template T
 * @param {string} selector
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} row
 */
function showList(selector, items, row) {
  find(selector).closest("section")?.toggleAttribute("hidden", !items.length);
  redraw(find(selector), items, () => items.map(row));
}

/**
 * @param {Wire.OwnGame} game
 * @param {boolean} own
 */
function gameRow({ code, variant, title, moves, against, seconds_left: left }, own) {
  const picture = miniBoard(variant, moves);
  const tone = own && left !== null && left < SOON ? "badge bad" : "badge";
  const time = left !== null && h("span", { class: tone }, longTimeText(left));
  return h("li", {}, h("a", { href: `/r/${code}/` }, picture, words(against, title), time));
}

/** @param {Wire.News} news */
function newsRow({ text, link, at }) {
  const when = new Date(at * 1000).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
  const attributes = { href: link, class: fresh.has(at) && "unread" };
  return h(
    "li",
    {},
    h("a", attributes, h("p", {}, text), h("time", { class: "muted small" }, when)),
  );
}

/** @type {(heading: string, detail: string) => HTMLElement} */
function words(heading, detail) {
  const name = h("strong", {}, h("bdi", {}, heading));
  return h("p", {}, name, h("br"), h("span", { class: "muted small" }, detail));
}

/** @param {string} [problem] */
async function showPush(problem) {
  const why = whyNoPush();
  push.checked = !why && Boolean(await subscription());
  push.disabled = Boolean(why);
  fill(find("#push-help"), why ?? problem ?? "For turns, challenges, results and deadlines.");
}

push.addEventListener("change", () => {
  const player = find("#challenges").dataset.player ?? "";
  (push.checked ? subscribe(push.dataset.key ?? "", player) : unsubscribe()).then(
    () => showPush(),
    ({ message }) => showPush(message),
  );
});
showPush();

digest.addEventListener("change", () => {
  post("/api/inbox/digest/", { on: digest.checked }).catch((error) => {
    digest.checked = !digest.checked;
    complain(error);
  });
});
