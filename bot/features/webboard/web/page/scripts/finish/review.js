/** The player's ladder, with what each step did. */

import { element, forScreenReaders } from "../dom.js";
import { icon } from "../icons.js";
import { text } from "../texts.js";
import { tileRow } from "../tiles.js";
import { letters, spelledOut } from "../words.js";

/** @import { Finish, View } from "../types.js" */

// The key is how a step changed the distance to the target.
/** @type {Map<number, {name: string, shape: "tick" | "level" | "back"}>} */
const MARKS = new Map([
  [-1, { name: "closer", shape: "tick" }],
  [0, { name: "level", shape: "level" }],
  [1, { name: "further", shape: "back" }],
]);

/**
 * @param {View} view
 * @param {Finish} finish
 */
export function review(view, finish) {
  const best = finish.best && text("best", { ladder: spelledOut(finish.best) });
  return element(
    "section",
    { class: "card review" },
    element("h3", {}, text("review")),
    steps(view.ladder, view.target, finish.marks),
    finish.lesson && element("p", {}, finish.lesson),
    best && element("p", { class: "best", translate: "no" }, best),
    ...finish.meanings.map((meaning) => element("p", {}, meaning)),
  );
}

/**
 * @param {string[]} ladder
 * @param {string} target
 * @param {number[]} marks
 */
export function steps(ladder, target, marks = []) {
  const rows = ladder.map((word, step) => {
    const mark = MARKS.get(marks[step - 1]);
    const row = element(
      "li",
      { "data-mark": mark?.name ?? "", "data-step": step || "" },
      tileRow(word, { after: ladder[step - 1], target }),
      forScreenReaders(word),
      element("span", { class: "mark" }, mark && icon(mark.shape), mark && text(mark.name)),
    );
    row.style.setProperty("--part", String(step / ladder.length));
    return row;
  });
  const list = element("ol", { class: "steps" }, ...rows);
  list.style.setProperty("--length", String(letters(ladder[0]).length));
  return list;
}
