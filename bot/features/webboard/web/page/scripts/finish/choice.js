import { button, element } from "../dom.js";
import { icon } from "../icons.js";

/** @import { Choice } from "../types.js" */

/**
 * A game to play next.
 * @param {Choice} choice
 * @param {() => void} onPress
 */
export function choiceButton({ label, detail }, onPress) {
  const words = element("span", {}, element("b", {}, label), " ", element("small", {}, detail));
  return button({ class: "choice" }, onPress, words, icon("onward"));
}
