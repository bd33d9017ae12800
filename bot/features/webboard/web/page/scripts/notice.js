/** What the page shows when there is no board. */

import { closeDialogs } from "./dialog.js";
import { element, fill, setText } from "./dom.js";
import { text } from "./texts.js";
import { tileRow } from "./tiles.js";
import { spelledOut } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { ApiError } from "./server/api.js" */

/**
 * Replaces the page with a message.
 * @param {HTMLElement} root
 * @param {string} heading
 * @param {string} advice
 * @param {Child[]} more
 */
export function showNotice(root, heading, advice, ...more) {
  const title = element("h1", { tabindex: -1 }, heading);
  const waiting = element("p", { id: "loading", role: "status" });
  const parts = [title, element("p", {}, advice), ...more, waiting];
  closeDialogs();
  fill(root, element("div", { class: "notice" }, ...parts));
  title.focus();
}

/**
 * Tells someone who is not signed in what the game is, and how to get in.
 * @param {HTMLElement} root
 * @param {string} [trouble] Why their link did not work.
 */
export function showWelcome(root, trouble) {
  const [from, to] = [text("lesson_from"), text("lesson_to")];
  const attributes = { class: "example", role: "img", "aria-label": spelledOut([from, to]) };
  const example = element("div", attributes, tileRow(from), tileRow(to, { after: from }));
  const wayIn = element("h2", {}, trouble ?? text("no_link"));
  const advice = element("p", {}, text("get_link"));
  document.title = "Word Ladder";
  showNotice(root, "Word Ladder", text("lesson_rule"), example, wayIn, advice);
}

/**
 * Says why the page is still waiting.
 * @param {ApiError} error
 */
export function showWaiting(error) {
  const line = document.getElementById("loading");
  if (line) setText(line, error.whileRetrying);
}
