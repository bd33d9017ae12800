/** The racers, as a list, as a podium, and in the strip above a board. */

import { element, forScreenReaders } from "../../../../webboard/web/page/scripts/dom.js";
import { icon } from "../../../../webboard/web/page/scripts/icons.js";
import { chip } from "../../../../webboard/web/page/scripts/others.js";

/** @import { Racer, Rival } from "./types.js" */

const PLACES_ON_THE_PODIUM = 3;

/**
 * @param {Racer[]} racers
 * @param {number | undefined} own The player's own number.
 */
export function racerList(racers, own) {
  const rows = racers.map(({ number, name, rank, status, place, text, detail }) =>
    element(
      "li",
      { "data-racer": number, ...(number === own && { "aria-current": "true" }) },
      rank !== undefined && element("span", { class: "rank" }, String(rank)),
      status && element("span", { class: "rank" }, markFor(status, place)),
      element("bdi", {}, name),
      detail && element("small", {}, detail),
      text && element("span", {}, text),
    ),
  );
  const hasScores = racers.some(({ text }) => text);
  return element("ol", { class: hasScores ? "standings" : "entrants" }, ...rows);
}

/**
 * The winner is first for a screen reader, and the style sheet puts them in the middle.
 * @param {Racer[]} standings
 */
export function podium(standings) {
  const best = standings.filter(({ points }) => points).slice(0, PLACES_ON_THE_PODIUM);
  const places = best.map(({ name, rank = 0, text, detail }) =>
    element(
      "li",
      { "data-rank": rank },
      forScreenReaders(`${rank}.`),
      rank === 1 && icon("trophy"),
      element("span", { class: "initial", "aria-hidden": "true" }, initialOf(name)),
      element("bdi", {}, name),
      element(
        "div",
        { class: "plinth" },
        element("b", { "aria-hidden": "true" }, String(rank)),
        element("span", {}, text),
        " ",
        element("small", {}, detail),
      ),
    ),
  );
  return element("ol", { class: "podium" }, ...places);
}

/** @param {Rival} rival */
export function rivalChip(rival) {
  const node = chip(rival, rival.place ? medal(rival.place) : undefined);
  node.dataset.racer = String(rival.number);
  return node;
}

/**
 * A finisher's place. It is drawn, since not every device has a font for emoji.
 * @param {number} place
 */
export function medal(place) {
  return element("span", { class: "medal", "data-rank": place }, String(place));
}

/**
 * @param {string} status
 * @param {Racer["place"]} place
 */
function markFor(status, place) {
  if (place) return medal(place);
  return status === "gave up" ? icon("stop") : "…";
}

/** @param {string} name */
function initialOf(name) {
  return /[\p{L}\p{N}]/u.exec(name)?.[0].toUpperCase() ?? "★";
}
