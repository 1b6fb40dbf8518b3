// Pasting or uploading a position. The server reads it, and says how before anything is opened.

import { ApiError, post } from "../net/api.js";
import { fill, find, h, icon, set } from "../ui/dom.js";

const TYPING_PAUSE_MS = 350;

const dialog = find("#paste", HTMLDialogElement);
const text = find("#paste-text", HTMLTextAreaElement);
const file = find("#paste-file", HTMLInputElement);
const found = find("#paste-found");

/**
 * @param {string} variant The game to assume, unless the text implies another.
 * @param {number} maxBytes
 */
export function offerPaste(variant, maxBytes) {
  let request = new AbortController();
  let fromZero = false;
  let timer = 0;

  /** Resolves to the address of what was read, if it could be. */
  async function read() {
    clearTimeout(timer);
    request.abort();
    request = new AbortController();
    const form = new FormData();
    form.set("variant", variant);
    form.set("from_zero", `${fromZero}`);
    // One byte past the limit is enough to be refused, however large the file.
    form.set("file", (file.files?.[0] ?? new Blob([text.value])).slice(0, maxBytes + 1));
    try {
      const reading = await post("/api/position/read/", form, request.signal);
      showReading(reading);
      const then = reading.then ? `&then=${reading.then}` : "";
      return `/analysis/?variant=${reading.variant}&pos=${reading.pos}${then}`;
    } catch (error) {
      if (error instanceof ApiError)
        showProblem(error, () => ((fromZero = true), text.focus(), read()));
      return null;
    }
  }

  function changed() {
    fromZero = false;
    clearTimeout(timer);
    request.abort();
    if (text.value.trim() || file.files?.length) timer = setTimeout(read, TYPING_PAUSE_MS);
    else fill(found);
  }

  text.addEventListener("input", () => ((file.value = ""), changed()));
  file.addEventListener("change", () => ((text.value = ""), changed()));
  find("#open-paste").addEventListener("click", () => dialog.showModal());
  find("#paste-cancel").addEventListener("click", () => dialog.close());
  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    const address = await read();
    if (address) location.assign(address);
  });
  addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text");
    if (!pasted || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    [text.value, file.value] = [pasted, ""];
    dialog.showModal();
    changed();
  });
}

/** @param {{variant: string, title: string, pos: string, description: string}} reading */
function showReading({ variant, title, pos, description }) {
  const words = h("div", { class: "stack tight" }, h("strong", {}, title), h("p", {}, description));
  fill(
    found,
    h(
      "div",
      { class: "found" },
      set(document.createElement("mini-board"), { variant, moves: pos }),
      words,
    ),
  );
}

/**
 * @param {ApiError} error
 * @param {() => void} readFromZero
 */
function showProblem({ code, message }, readFromZero) {
  const offer = h(
    "button",
    { class: "button small", type: "button", onclick: readFromZero },
    "Count columns from 0",
  );
  const words = h(
    "div",
    { class: "stack tight" },
    h("p", {}, message),
    code === "columns_from_zero" && offer,
  );
  fill(found, h("div", { class: "notice warn" }, icon("warning"), words));
}
