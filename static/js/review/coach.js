// The card that explains the move on the board, shows a better line, and lets a mistake be retried.

import { Inquiry } from "../analysis/inquiry.js";
import { lineButtons } from "../analysis/line.js";
import {
  badgeFor,
  moveName,
  standingBadge,
  tuckBadge,
  verdictWords,
} from "../analysis/verdicts.js";
import { spokenMove } from "../board/notation.js";
import { find, h, icon, redraw, seatMark } from "../ui/dom.js";
import { announce, toast } from "../ui/toast.js";
import { MARKS, betterWords, explanation, isCostly, markSign } from "./marks.js";

/** @import { Asker } from "../analysis/asker.js" */
/** @import { Positions } from "../analysis/positions.js" */
/** @import { Judgement } from "../analysis/types.js" */
/** @import { Board } from "../board/board.js" */

/** @typedef {{moves: string[], judgement: Judgement, turning: boolean, next: (() => void) | null}} Lesson `moves` end with the one judged. */

const BADGE_TONES = /** @type {const} */ ({
  best: "win",
  slower: "neutral",
  mistake: "loss",
  blunder: "loss",
});

export class Coach {
  /** @type {Lesson | null} */
  #lesson = null;
  /** @type {"played" | "better" | "retry"} */
  #mode = "played";
  /** @type {string[]} What is on the board in place of the move played. */
  #instead = [];
  /** @type {Inquiry<Judgement>} */
  #attempt;
  #parts;

  /** @param {{board: Board, positions: Positions, asker: Asker, names: string[], onChange: () => void}} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#attempt = new Inquiry(parts.asker, "attempt", parts.onChange);
  }

  /** The moves on the board, when they are not the game's. */
  get detour() {
    return this.#mode === "played" ? null : [...this.#before, ...this.#instead];
  }

  /** @param {Lesson | null} lesson */
  begin(lesson) {
    [this.#lesson, this.#mode, this.#instead] = [lesson, "played", []];
  }

  /** @param {string} move */
  attempt(move) {
    this.#turn("retry", [move]);
  }

  /** Draw the card, and the board too during a detour. */
  show() {
    const { positions } = this.#parts;
    const { detour } = this;
    const tried = this.#mode === "retry" && this.#instead.length > 0;
    this.#attempt.want(detour && tried ? { type: "attempt", ...positions.name(detour) } : null);
    if (detour) this.#showDetour(detour);
    const lesson = this.#lesson;
    this.#showBadges();
    find("#coach").hidden = !lesson;
    if (!lesson) return;
    redraw(
      find("#coach"),
      [lesson.moves.length, lesson.judgement, this.#mode, this.#instead, this.#attempt.facts],
      () => (this.#mode === "retry" ? this.#retryCard(lesson) : this.#moveCard(lesson)),
    );
  }

  get #before() {
    return this.#lesson?.moves.slice(0, -1) ?? [];
  }

  get #seat() {
    return this.#before.length % this.#parts.names.length;
  }

  /**
   * @param {"played" | "better" | "retry"} mode
   * @param {string[]} instead
   */
  #turn(mode, instead = []) {
    [this.#mode, this.#instead] = [mode, instead];
    this.#parts.onChange();
    if (mode === "retry" && instead.length === 0) this.#parts.board.focus();
  }

  /** @param {string[]} moves */
  #showDetour(moves) {
    const { board, positions, names, onChange } = this.#parts;
    const facts = positions.known(moves);
    const choosing = this.#mode === "retry" && this.#instead.length === 0;
    board.show({
      moves,
      names,
      seat: this.#seat,
      legal: choosing ? facts?.legal : [],
      winning: facts?.result?.cells,
    });
    if (!facts) positions.fetch(moves).then(onChange, ({ message }) => toast(message, "bad"));
  }

  #showBadges() {
    const { board, names } = this.#parts;
    const judgement = this.#mode === "played" ? this.#lesson?.judgement : this.#attempt.result;
    if (!judgement) return board.setBadges([]);
    const { mark, played, best, proven } = judgement;
    const { sign, word } = MARKS[mark];
    /** @type {import("../board/shapes.js").Badge} */
    const own = {
      move: played.cell,
      text: sign,
      label: word.toLowerCase(),
      estimate: !proven,
      tone: BADGE_TONES[mark],
    };
    const better = this.#mode === "played" && mark === "slower";
    board.setBadges(better ? [own, badgeFor(best, true, names[this.#seat])] : [own]);
    tuckBadge(board, played.cell);
  }

  /** @param {Lesson} lesson */
  #moveCard({ moves, judgement, turning }) {
    const { names } = this.#parts;
    const { mark, proven, line } = judgement;
    const revealed = this.#mode === "better";
    const about = {
      label: "Better line",
      ply: moves.length - 1,
      players: names.length,
      shown: this.#instead.length,
    };
    const heading = `${names[this.#seat]} played ${spokenMove(moves[moves.length - 1])}`;
    return [
      h("p", { class: "eyebrow" }, `Move ${moves.length}${turning ? " · The turning point" : ""}`),
      h("h2", {}, seatMark(this.#seat), h("span", {}, heading)),
      h(
        "p",
        { class: "cluster" },
        h("span", { class: `mark-name ${MARKS[mark].tone}` }, markSign(mark), MARKS[mark].word),
        standingBadge(proven),
      ),
      h("p", {}, explanation(judgement), revealed && ` ${betterWords(judgement)}`),
      revealed && lineButtons(line, about, (count) => this.#turn("better", line.slice(0, count))),
      actions(
        isCostly(judgement) && button("Try it again", "rematch", () => this.#turn("retry"), true),
        mark !== "best" &&
          !revealed &&
          button("Show the better line", "eye", () => this.#reveal(judgement)),
        this.#mode === "better" && button("Back to the game", "undo", () => this.#turn("played")),
      ),
    ];
  }

  /** @param {Lesson} lesson */
  #retryCard({ moves, judgement, next }) {
    const verdict = this.#attempt.result;
    const solved = verdict !== null && !isCostly(verdict);
    const goal =
      judgement.best.outcome === "win"
        ? "wins"
        : judgement.best.outcome === "draw"
          ? "holds the draw"
          : "does better";
    const task = h(
      "p",
      {},
      `Find a move that ${goal} for ${this.#parts.names[this.#seat]}, and play it on the board.`,
    );
    return [
      h("p", { class: "eyebrow" }, `Move ${moves.length} · Try it again`),
      h(
        "h2",
        {},
        seatMark(this.#seat),
        verdict ? (solved ? "That’s it!" : "Not that one") : "Your move",
      ),
      verdict
        ? attemptWords(verdict, solved)
        : (this.#attempt.notice("Checking your move…") ?? task),
      actions(
        verdict && !solved && button("Try another", "rematch", () => this.#turn("retry"), true),
        solved && next && button("Next mistake", "arrow-right", next, true),
        !solved && button("Show the answer", "eye", () => this.#reveal(judgement)),
        button("Back to the game", "undo", () => this.#turn("played")),
      ),
    ];
  }

  /** @param {Judgement} judgement */
  #reveal(judgement) {
    announce(betterWords(judgement));
    this.#turn("better", judgement.line.slice(0, 1));
  }
}

/**
 * @param {Judgement} verdict
 * @param {boolean} solved
 */
function attemptWords({ mark, played, best, proven }, solved) {
  const nearly = mark === "slower" ? ` The very best move ${verdictWords(best)}.` : "";
  const words = `${moveName(played.move)} ${verdictWords(played)}.${nearly}`;
  announce(`${solved ? "That’s it" : "Not that one"}. ${words}`);
  return h(
    "p",
    { class: `notice ${solved ? "good" : "bad"}` },
    icon(solved ? "check" : "close"),
    h("span", {}, words, " ", standingBadge(proven)),
  );
}

/** @param {...(HTMLElement | false | null)} buttons */
function actions(...buttons) {
  return h("div", { class: "table-actions" }, buttons);
}

/** @type {(text: string, symbol: string, onclick: () => void, primary?: boolean) => HTMLElement} */
function button(text, symbol, onclick, primary = false) {
  return h(
    "button",
    { class: `button small${primary ? " primary" : ""}`, type: "button", onclick },
    icon(symbol),
    text,
  );
}
