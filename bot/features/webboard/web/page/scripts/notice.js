import { closeDialogs } from "./dialog.js";
import { element, fill } from "./dom.js";

/**
 * Replaces the page with a message, when there is no board to show.
 * @param {HTMLElement} root
 * @param {string} heading
 * @param {string} advice
 * @param {Node} [action]
 */
export function showNotice(root, heading, advice, action) {
  const title = element("h1", { tabindex: -1 }, heading);
  closeDialogs();
  fill(root, element("div", { class: "notice" }, title, element("p", {}, advice), action));
  title.focus();
}
