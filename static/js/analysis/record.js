// The game record that the board was opened from, and saving the board as one.

import { post } from "../net/api.js";
import { fill, find, h } from "../ui/dom.js";
import { complain } from "../ui/toast.js";

/** @import { Branches } from "./branches.js" */

/** @typedef {Wire.ReadRecord & {moves?: string[]}} Opened A record, with `moves` for its main line. */

const KEY = "analysis-record";
/** @type {Record<string, string>} */
const RESULTS = { black: "Black won", white: "White won", draw: "Drawn" };
/** @type {Record<string, string>} */
const ENDINGS = { resignation: " by resignation", time: " on time", forfeit: " by forfeit" };

/**
 * Leave a record for the page that this tab is about to open.
 * @param {Opened} record
 */
export function handOver(record) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(record));
  } catch {
    // Where storage is refused, the address still carries the main line.
  }
}

/** @returns {Opened | null} */
export function takeRecord() {
  try {
    const record = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    sessionStorage.removeItem(KEY);
    return record;
  } catch {
    return null;
  }
}

/** @param {Opened} record */
export function playersOf({ names }) {
  return names.some(Boolean) ? `${names[0] || "Black"} – ${names[1] || "White"}` : "";
}

/** @param {Opened | undefined} record */
export function showRecord(record) {
  if (!record) return;
  const { result, ending, date, notes } = record;
  const outcome = result && RESULTS[result] + (ending && result !== "draw" ? ENDINGS[ending] : "");
  const facts = [outcome, date].filter(Boolean).join(" · ");
  const players = playersOf(record);
  const card = find("#record");
  card.hidden = !(players || facts || notes.length);
  fill(
    card,
    h("h2", { id: "record-heading", class: "eyebrow" }, "From the record"),
    players ? h("strong", {}, players) : null,
    facts ? h("p", {}, facts) : null,
    ...notes.map((note) => h("p", { class: "muted" }, note)),
  );
}

/**
 * @param {{gravity: boolean, players: number}} shape
 * @param {string} variant
 * @param {Branches} branches
 * @param {Opened | undefined} record
 */
export function offerSaving({ gravity, players }, variant, branches, record) {
  const menu = find("#save-record", HTMLDetailsElement);
  menu.hidden = gravity || players !== 2;

  /** @param {string} format */
  async function save(format) {
    menu.open = false;
    const [moves, ...variations] = format === "sgf" ? branches.lines : [branches.line];
    const { names, date, result, ending } = record ?? {};
    // The record's result belongs to its own moves alone.
    const outcome = `${moves}` === `${record?.moves}` ? { result, ending } : {};
    const body = { variant, format, moves, variations, names, date, ...outcome };
    const { text } = await post("/api/position/write/", body);
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
    h("a", { href, download: `inarow-${variant}.${format}` }).click();
  }

  for (const button of menu.querySelectorAll("button"))
    button.addEventListener("click", () => save(button.value).catch(complain));
}
