import { element } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * Shows a modal dialog. Escape closes it, and so does a press on any of its buttons.
 * @param {string} title
 * @param {Child[]} content
 * @param {HTMLButtonElement[]} buttons
 */
export function showDialog(title, content, buttons) {
  const actions = element("div", { class: "dialog-actions" }, ...buttons);
  const heading = element("h2", { id: "dialog-title" }, title);
  const dialog = element("dialog", { "aria-labelledby": heading.id }, heading, ...content, actions);
  for (const each of buttons) each.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  buttons.find((each) => each.hasAttribute("autofocus"))?.focus(); // iOS 15 ignores the attribute.
  dialog.scrollTop = 0; // The focus may have scrolled a short screen past the title.
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
