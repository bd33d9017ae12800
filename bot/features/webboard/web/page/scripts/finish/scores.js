/** Points, the streak, standings, and the time to the next puzzle. */

import { element } from "../dom.js";

/** @import { Table } from "../types.js" */

/**
 * @param {Node | string} value
 * @param {string} label
 */
export function figure(value, label) {
  return element("li", {}, element("b", {}, value), " ", element("span", {}, label));
}

/** @param {number} seconds */
export function clockFace(seconds) {
  const parts = [Math.floor(seconds / 60) % 60, seconds % 60];
  const padded = parts.map((part) => String(part).padStart(2, "0"));
  return [Math.floor(seconds / 3600), ...padded].join(":");
}

/** @param {Table} table */
export function standings({ title, rows, footer }) {
  const lines = rows.map(({ rank, name, score, is_own }) =>
    element(
      "li",
      is_own ? { "aria-current": "true" } : {},
      element("span", { class: "rank" }, String(rank ?? "")),
      element("bdi", {}, name),
      element("span", {}, score),
    ),
  );
  return element(
    "section",
    { class: "card" },
    element("h3", {}, title),
    lines.length > 0 && element("ol", { class: "standings" }, ...lines),
    element("p", {}, footer),
  );
}
