/** The rule, taught by showing one step. */

import { showDialog } from "../dialog.js";
import { element, forScreenReaders } from "../dom.js";
import { text } from "../texts.js";
import { tileRow } from "../tiles.js";
import { capitals, letters, spelledOut } from "../words.js";

export function showLesson() {
  const [from, to] = [text("lesson_from"), text("lesson_to")];
  const place = letters(from).findIndex((letter, at) => letter !== letters(to)[at]);
  const tapped = tileRow(from);
  tapped.children[place].classList.add("is-chosen");
  const key = element(
    "span",
    { class: "key is-hinted", translate: "no" },
    capitals(letters(to)[place]),
  );
  key.style.setProperty("--place", String(place));
  const steps = element(
    "ol",
    { class: "lesson" },
    part("lesson_tile", tapped),
    part("lesson_key", key),
    part("lesson_word", tileRow(to, { after: from }), forScreenReaders(spelledOut([from, to]))),
  );
  const notes = element(
    "ul",
    { class: "lesson-notes" },
    element("li", {}, text("lesson_par")),
    element("li", {}, text("lesson_match")),
    element("li", {}, text("lesson_back")),
    element("li", { class: "needs-keyboard" }, text("lesson_keys")),
  );
  const done = element(
    "button",
    { class: "button is-primary", autofocus: "" },
    text("lesson_done"),
  );
  showDialog(text("how_to_play"), [element("p", {}, text("lesson_rule")), steps, notes], [done]);
}

/**
 * @param {string} caption
 * @param {Node[]} picture
 */
function part(caption, ...picture) {
  return element("li", {}, element("span", {}, text(caption)), element("div", {}, ...picture));
}
