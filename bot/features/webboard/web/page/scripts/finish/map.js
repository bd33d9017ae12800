/** The map of all the ladders at par, with the player's own lit and perhaps the rest face down. */

import { element, shape } from "../dom.js";
import { text } from "../texts.js";
import { capitals, learnSpellings, letters } from "../words.js";

/** @import { RouteMap } from "../types.js" */
/** @typedef {{x: number, y: number}} Point */

const LETTER_WIDTH = 10;
const WORD_PADDING = 14;
const WORD_HEIGHT = 24;
const WORD_GAP = 5;
const LAYER_HEIGHT = 54;
const THINNEST_LINE = 1;
const THICKEST_LINE = 12;
// A wide map shrinks this far to fit, and then scrolls.
const SMALLEST_SCALE = 0.8;
const NARROWEST_FRAME = 260;

/**
 * @param {RouteMap} map
 * @param {string[][]} ladders The player's own.
 */
export function routeMap(map, ladders) {
  learnSpellings(map.spellings);
  const own = ladders.flat();
  const wordWidth = letters(map.layers[0][0]).length * LETTER_WIDTH + WORD_PADDING;
  const across = Math.max(...map.layers.map((layer) => layer.length));
  const pitch = wordWidth + (across > 4 ? WORD_GAP : 3 * WORD_GAP);
  const width = across * pitch;
  const height = (map.layers.length - 1) * LAYER_HEIGHT + WORD_HEIGHT + 4;
  const mayScroll = width * SMALLEST_SCALE > NARROWEST_FRAME;
  const layers = mayScroll ? map.layers.map((layer) => withOwnInMiddle(layer, own)) : map.layers;
  /** @type {(word: string, step: number) => Point} */
  const centre = (word, step) => ({
    x: width / 2 + (layers[step].indexOf(word) - (layers[step].length - 1) / 2) * pitch,
    y: step * LAYER_HEIGHT + WORD_HEIGHT / 2 + 2,
  });

  const picture = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "none" });
  picture.style.maxWidth = `${width * 1.15}px`;
  picture.style.minWidth = `${width * SMALLEST_SCALE}px`;
  const hasTraffic = Object.keys(map.traffic).length > 0;
  map.steps.forEach((steps, step) => {
    for (const [from, to] of steps) {
      const isOwn = ladders.some(
        (each) => each.includes(from) && each[each.indexOf(from) + 1] === to,
      );
      const line = curve(centre(from, step), centre(to, step + 1), isOwn);
      line.style.setProperty("--part", String(step / map.layers.length));
      const share = map.traffic[`${from} ${to}`] ?? 0;
      const thickness = THINNEST_LINE + share * (THICKEST_LINE - THINNEST_LINE);
      if (hasTraffic) line.style.strokeWidth = String(thickness);
      line.classList.toggle("is-taken", share > 0);
      // The player's own lines go last, so that they lie on top.
      if (isOwn) picture.append(line);
      else picture.prepend(line);
    }
  });
  const meanings = new Map(Object.entries(map.meanings));
  const caption = element(
    "p",
    { class: "meaning", "aria-hidden": "true" },
    text("tap_for_meaning"),
  );
  map.layers.forEach((layer, step) => {
    for (const word of layer) {
      const tile = label(word, centre(word, step), wordWidth, own.includes(word));
      const meaning = meanings.get(word);
      if (meaning) explain(tile, meaning, caption);
      else tile.setAttribute("aria-hidden", "true");
      picture.append(tile);
    }
  });
  const attributes = { class: "map", tabindex: 0, role: "group", "aria-label": map.title };
  const frame = element(
    "div",
    attributes,
    element("div", { translate: "no" }, picture),
    meanings.size > 0 && caption,
    inWords(map, own),
  );
  // The player's route is drawn when they reach it, which on a phone is after a scroll.
  const watcher = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && frame.classList.add("is-seen"),
    { rootMargin: "0px 0px -25%" },
  );
  watcher.observe(frame);
  return frame;
}

/**
 * The player's route runs down the middle of a map that scrolls.
 * @param {HTMLElement} frame It must be on the page already.
 */
export function scrollToRoute(frame) {
  frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
}

/**
 * @param {string[]} layer
 * @param {string[]} own
 */
function withOwnInMiddle(layer, own) {
  const words = layer.filter((word) => !own.includes(word));
  words.splice(Math.floor(words.length / 2), 0, ...layer.filter((word) => own.includes(word)));
  return words;
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} isOwn
 */
function curve(from, to, isOwn) {
  const [top, bottom] = [from.y + WORD_HEIGHT / 2, to.y - WORD_HEIGHT / 2];
  const middle = (top + bottom) / 2;
  const d = `M${from.x} ${top}C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${bottom}`;
  return shape("path", { d, pathLength: 1, class: isOwn ? "is-own" : "" });
}

/**
 * @param {string} word
 * @param {Point} at
 * @param {number} width
 * @param {boolean} isOwn
 */
function label(word, { x, y }, width, isOwn) {
  const box = { x: x - width / 2, y: y - WORD_HEIGHT / 2, width, height: WORD_HEIGHT, rx: 7 };
  const name = shape("text", { x, y }, isFaceDown(word) ? "?" : capitals(word));
  const look = isFaceDown(word) ? "is-face-down" : "";
  return shape("g", { class: isOwn ? "is-own" : look }, shape("rect", box), name);
}

/**
 * Shows a word's meaning in the caption when it is tapped or focused.
 * @param {Element} tile
 * @param {string} meaning
 * @param {HTMLElement} caption
 */
function explain(tile, meaning, caption) {
  const attributes = { tabindex: "0", role: "img", "aria-label": meaning };
  for (const [name, value] of Object.entries(attributes)) tile.setAttribute(name, value);
  const show = () => {
    tile.parentElement?.querySelector(".is-explained")?.classList.remove("is-explained");
    tile.classList.add("is-explained");
    caption.textContent = meaning;
    caption.scrollIntoView({ block: "nearest" });
  };
  tile.addEventListener("click", show);
  tile.addEventListener("focus", show);
}

/** @param {string} word */
function isFaceDown(word) {
  return word.startsWith("?");
}

/**
 * @param {RouteMap} map
 * @param {string[]} own
 */
function inWords(map, own) {
  const lines = map.steps.map((steps, at) => {
    const named = steps.map((step) =>
      step.map((word) => (isFaceDown(word) ? text("face_down") : word)),
    );
    const words = [...new Set(named.map((step) => step.join(" → ")))].join(", ");
    return element("li", {}, text("map_step", { step: at + 1, words }));
  });
  const lit = map.layers.flat().filter((word) => own.includes(word));
  const yours = element("li", {}, text("own_words", { words: lit.join(", ") }));
  return element("ul", { class: "unseen" }, yours, ...lines);
}
