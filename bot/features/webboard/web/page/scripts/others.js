/** The strip of other players on this puzzle. */

import { element, fill, forScreenReaders } from "./dom.js";
import { icon } from "./icons.js";
import { text } from "./texts.js";

/** @import { Climber } from "./types.js" */

const MOST_RUNGS_DRAWN = 6;

/** @template {Climber} [C=Climber] */
export class Others {
  // It scrolls sideways, so the keyboard must be able to reach it.
  element = element("section", { class: "others", "aria-label": text("others"), tabindex: 0 });
  #draw;

  /** @param {(climber: C) => HTMLElement} draw */
  constructor(draw = chip) {
    this.#draw = draw;
  }

  /** @param {C[]} climbers */
  show(climbers) {
    const chips = climbers.map((climber) => this.#draw(climber));
    if (chips.length) fill(this.element, element("ul", {}, ...chips));
    else fill(this.element, element("p", {}, text("nobody_else")));
  }

  /** @param {string} message */
  showTrouble(message) {
    fill(this.element, element("p", {}, message));
  }
}

/**
 * @param {Climber} climber
 * @param {Element} [solvedMark]
 */
export function chip({ name, steps, status, text: progress }, solvedMark) {
  const rungs = Array.from({ length: Math.min(steps, MOST_RUNGS_DRAWN) }, () => element("i"));
  const count = element("b", {}, String(steps));
  const drawn = element("span", { class: "progress", "aria-hidden": "true", title: progress });
  if (status === "playing") fill(drawn, ...rungs, count);
  else if (status === "solved") fill(drawn, solvedMark ?? icon("tick"), count);
  else fill(drawn, icon("stop"));
  const attributes = { class: "climber", "data-status": status };
  return element("li", attributes, element("bdi", {}, name), forScreenReaders(progress), drawn);
}
