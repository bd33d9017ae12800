import { element } from "./dom.js";
import { capitals, letters } from "./words.js";

/**
 * Marks a tile whose letter the step changed, and one that matches the target.
 * @param {Element} tile
 * @param {string} letter
 * @param {string | undefined} before
 * @param {string | undefined} wanted
 */
export function markTile(tile, letter, before, wanted) {
  tile.classList.toggle("is-changed", Boolean(letter && before) && letter !== before);
  tile.classList.toggle("is-match", letter === wanted);
}

/**
 * A word in tiles. Screen readers skip it, so give them the word beside it.
 * @param {string} word
 * @param {{after?: string, target?: string}} [context]
 */
export function tileRow(word, { after = "", target = "" } = {}) {
  const faces = letters(capitals(word));
  const tiles = letters(word).map((letter, place) => {
    const tile = element("span", { class: "tile" }, faces[place]);
    markTile(tile, letter, letters(after)[place], letters(target)[place]);
    return tile;
  });
  const attributes = { class: "tiles", dir: "auto", translate: "no", "aria-hidden": "true" };
  return element("span", attributes, ...tiles);
}
