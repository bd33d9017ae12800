/** The strip of other players on this puzzle. */

import { element, fill, forScreenReaders } from "./dom.js";
import { icon, medal } from "./icons.js";
import { text } from "./texts.js";

/** @import { Climber } from "./types.js" */

const MOST_RUNGS_DRAWN = 6;

export class Others {
  // It scrolls sideways, so the keyboard must be able to reach it.
  element = element("section", { class: "others", "aria-label": text("others"), tabindex: 0 });

  /** @param {Climber[]} climbers */
  show(climbers) {
    if (climbers.length) fill(this.element, element("ul", {}, ...climbers.map(chip)));
    else fill(this.element, element("p", {}, text("nobody_else")));
  }

  /** @param {string} message */
  showTrouble(message) {
    fill(this.element, element("p", {}, message));
  }
}

/** @param {Climber} climber */
function chip({ name, steps, status, text: progress, place, number }) {
  const rungs = Array.from({ length: Math.min(steps, MOST_RUNGS_DRAWN) }, () => element("i"));
  const drawn = element("span", { class: "progress", "aria-hidden": "true", title: progress });
  if (status === "playing") fill(drawn, ...rungs, element("b", {}, String(steps)));
  else if (status === "solved")
    fill(drawn, place ? medal(place) : icon("tick"), element("b", {}, String(steps)));
  else fill(drawn, icon("stop"));
  const attributes = { class: "climber", "data-status": status, "data-racer": number ?? "" };
  return element("li", attributes, element("bdi", {}, name), forScreenReaders(progress), drawn);
}
