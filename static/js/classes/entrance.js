// The small pages on the way into a class: making one, joining one, and its cards.

import { post } from "../net/api.js";
import { field } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { onSubmit } from "../ui/form.js";

document.querySelector("#new-class")?.addEventListener("click", () => {
  const name = h("input", { id: "class-name", maxlength: 60, required: true });
  const submit = async () =>
    location.assign((await post("/api/classes/", { name: name.value })).url);
  confirmDialog({
    title: "Make a class",
    fields: field("Its name", name),
    action: "Make it",
    submit,
  });
});

const form = document.querySelector("form#join-class");
if (form instanceof HTMLFormElement) {
  const address = `/api/classes/${form.dataset.code}/join/`;
  onSubmit(form, async (fields) => (await post(address, { name: fields.get("name") })).url);
}

document.querySelector("#print")?.addEventListener("click", () => print());

const token = document.querySelector("#token");
if (token instanceof HTMLInputElement) {
  const take = () => {
    token.value = location.hash.slice(1);
    // So that the next pupil at this device cannot find it in the address bar.
    history.replaceState(null, "", location.pathname);
  };
  addEventListener("hashchange", take);
  take();
}
