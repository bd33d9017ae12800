/** The hunt for the other ladders at par: its buttons under the map, and the map during a climb. */

import { showDialog } from "../dialog.js";
import { button, element } from "../dom.js";
import { text } from "../texts.js";
import { routeMap, scrollToRoute } from "./map.js";

/** @import { RouteMap } from "../types.js" */

/**
 * @param {() => void} onHunt
 * @param {() => void} onShowAll
 */
export function huntButtons(onHunt, onShowAll) {
  const ask = () =>
    showDialog(
      text("show_all_question"),
      [element("p", {}, text("show_all_cost"))],
      [button({ class: "button is-danger" }, onShowAll, text("show_all")), keepHunting()],
    );
  return element(
    "div",
    { class: "hunt-buttons" },
    button({ class: "button" }, ask, text("show_all")),
    button({ class: "button is-primary" }, onHunt, text("hunt")),
  );
}

/**
 * @param {RouteMap} map
 * @param {() => void} onLeave
 */
export function showHuntMap(map, onLeave) {
  const leave = button({ class: "button" }, onLeave, text("leave_hunt"));
  const picture = routeMap(map, map.found);
  showDialog(map.title, [picture, element("p", {}, map.bonus_line)], [leave, keepHunting()]);
  scrollToRoute(picture);
}

function keepHunting() {
  return element("button", { class: "button is-primary", autofocus: "" }, text("keep_hunting"));
}
