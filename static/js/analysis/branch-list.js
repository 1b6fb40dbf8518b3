import { iconButton } from "../ui/controls.js";
import { find, h, redraw } from "../ui/dom.js";

/** @import { Branches } from "./branches.js" */

const MOVES_NAMED = 8;

/**
 * List the lines, once there is more than one.
 * @param {Branches} branches
 * @param {() => void} onChange
 */
export function showBranches(branches, onChange) {
  const { lines, current } = branches;
  find("#branches").hidden = lines.length < 2;
  /** @type {(change: () => void) => () => void} */
  const doing = (change) => () => (change(), onChange());
  redraw(find("#branches ul"), [lines, current], () =>
    lines.map((line, index) => {
      const fork = branches.fork(index);
      const name = index ? `From move ${fork + 1}` : "Main line";
      const moves =
        line.slice(fork, fork + MOVES_NAMED).join(" ") +
        (line.length > fork + MOVES_NAMED ? " …" : "");
      const choose = {
        class: "option branch",
        type: "button",
        "aria-current": index === current && "true",
        onclick: doing(() => branches.choose(index)),
      };
      const remove = doing(() => branches.remove(index));
      return h(
        "li",
        {},
        h("button", choose, h("strong", {}, name), " ", h("span", { class: "truncate" }, moves)),
        index > 0 &&
          iconButton(`Delete the branch ${moves}`, "close", remove, "quiet square small"),
      );
    }),
  );
}
