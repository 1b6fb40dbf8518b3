import { post } from "../net/api.js";
import { field } from "../ui/controls.js";
import { confirmDialog } from "../ui/dialog.js";
import { h, pageData } from "../ui/dom.js";

for (const button of document.querySelectorAll("button")) {
  if (button.dataset.correct) button.onclick = () => correct(button.dataset);
}

/** @param {DOMStringMap} game */
async function correct({ correct: id, first, second, result }) {
  const results = {
    first: `${first} won`,
    draw: "A draw",
    second: `${second} won`,
    neither: "Both lost",
  };
  const options = Object.entries(results).map(([value, words]) =>
    h("option", { value, selected: value === result }, words),
  );
  const menu = h("select", { id: "result" }, options);
  const order = () => ({ action: "correct", game: Number(id), result: menu.value });
  const changed = await confirmDialog({
    title: "Correct this result",
    text: "Everybody will see that it was corrected. Ratings do not change.",
    fields: field("Result", menu),
    action: "Correct it",
    submit: () => post(`/api/tournaments/${pageData("code")}/manage/`, order()),
  });
  if (changed) location.reload();
}
