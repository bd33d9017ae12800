/** How many others took each of the player's steps, and where the crowd went. */

import { element } from "../dom.js";
import { spelledOut } from "../words.js";

/** @import { Crowd } from "../types.js" */

/**
 * @param {Crowd} crowd
 * @param {string[]} ladder
 */
export function crowdParts({ title, caption, steps, findings }, ladder) {
  const rows = steps.map(({ amount, fraction }, at) => {
    const step = element("span", { translate: "no" }, spelledOut(ladder.slice(at, at + 2)));
    const row = element("li", {}, step, " ", element("b", {}, amount));
    row.style.setProperty("--share", `${100 * fraction}%`);
    return row;
  });
  return [
    element("h3", {}, title),
    element("p", {}, caption),
    rows.length > 0 && element("ol", {}, ...rows),
    ...findings.map((finding) => element("p", { class: "best" }, finding)),
  ];
}
