import { element } from "./dom.js";
import { icon } from "./icons.js";
import { text } from "./texts.js";
import { spelledOut } from "./words.js";

/** @import { View } from "./types.js" */

export const HOME = "#page=home";

/**
 * @param {View} view
 * @param {Node[]} tools
 */
export function header(view, ...tools) {
  const name = [view.title, view.date, view.difficulty].filter(Boolean).join(" · ");
  const puzzle = element(
    "h1",
    { tabindex: -1 },
    element("bdi", { translate: "no" }, spelledOut([view.ladder[0], view.target])),
    " ",
    element("span", { class: "par" }, text("par", { par: view.par })),
  );
  const titles = element("div", {}, element("p", { class: "eyebrow" }, name), puzzle);
  const theme = view.theme && element("p", { class: "theme", dir: "auto" }, `📌 ${view.theme}`);
  const look = theme ? "header has-theme" : "header";
  return element("header", { class: look }, titles, ...tools, menuLink(), theme);
}

export function menuLink() {
  return element("a", { class: "menu", href: HOME, "aria-label": text("menu") }, icon("menu"));
}

export function homeLink() {
  return element("a", { class: "button", href: HOME }, icon("menu"), text("menu"));
}
