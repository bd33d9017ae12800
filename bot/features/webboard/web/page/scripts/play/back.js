/** The question before going back to a rung. Undos cost the star, so a stray tap must make none. */

import { closeDialogs, showDialog } from "../dialog.js";
import { button, element } from "../dom.js";
import { text } from "../texts.js";
import { capitals } from "../words.js";

/**
 * @param {string[]} ladder
 * @param {number} step
 * @param {() => void} onGoBack
 */
export function askToGoBack(ladder, step, onGoBack) {
  const [word, ...later] = ladder.slice(step).map(capitals);
  function goBack() {
    closeDialogs(); // Nothing behind an open dialog can take the focus.
    onGoBack();
  }
  showDialog(
    text("go_back_question", { word }),
    [element("p", {}, text("go_back_cost", { words: later.join(", ") }))],
    [
      element("button", { class: "button", autofocus: "" }, text("cancel")),
      button({ class: "button is-primary" }, goBack, text("go_back")),
    ],
  );
}
