/** A row that leads to a game or to a page. */

import { button, element } from "../dom.js";
import { icon } from "../icons.js";

/**
 * @param {{label: string, detail: string}} choice
 * @param {() => void} onPress
 */
export function choiceButton({ label, detail }, onPress) {
  return button({ class: "choice" }, onPress, ...contents(label, detail));
}

/**
 * @param {string} href
 * @param {string} label
 * @param {string} detail
 */
export function choiceLink(href, label, detail) {
  return element("a", { class: "choice", href }, ...contents(label, detail));
}

/**
 * @param {string} label
 * @param {string} detail
 */
function contents(label, detail) {
  const words = element("span", {}, element("b", {}, label), " ", element("small", {}, detail));
  return [words, icon("onward")];
}
