/** The ladder: the words so far, the word being typed, empty rungs up to par, and the target. */

import { animate, button, element, fill, forScreenReaders, quickButton, setText } from "../dom.js";
import { icon } from "../icons.js";
import { text } from "../texts.js";
import { markTile, tileRow } from "../tiles.js";
import { beginsWith, capitals, isSameLadder, letters } from "../words.js";
import { fit } from "./layout.js";

/** @import { View } from "../types.js" */

/**
 * @typedef {object} Climb
 * @property {string[]} earlier
 * @property {string[]} current The letters of the row that takes taps. It may be half typed.
 * @property {"confirmed" | "unconfirmed" | "typing" | "refused"} state
 * @property {number | null} chosen
 * @property {number | null} suggested
 * @property {number | null} hinted
 */

const POP = [{ transform: "scale(1.18)" }, { transform: "none" }];
const SHAKE = [0, -9, 8, -6, 4, 0].map((x) => ({ transform: `translateX(${x}px)` }));

export class Ladder {
  #earlier = element("ol", { class: "earlier" });
  #empty = element("div", { class: "empty", "aria-hidden": "true" });
  #tiles;
  #row;
  #current;
  #view;
  #onRung;
  #space = { width: 0, height: 0 };
  /** @type {string[]} The earlier words as they are shown, since an accent can arrive late. */
  #drawn = [];
  #resizing;
  /** @type {Climb | null} */
  #climb = null;

  /**
   * @param {View} view
   * @param {(place: number) => void} onTap
   * @param {(step: number) => void} onRung
   */
  constructor(view, onTap, onRung) {
    this.#view = view;
    this.#onRung = onRung;
    this.#tiles = letters(view.target).map((_, place) => {
      return quickButton({ class: "tile", tabindex: place ? -1 : 0 }, () => onTap(place));
    });
    const attributes = { class: "tiles", dir: "auto", role: "toolbar", translate: "no" };
    this.#row = element("div", attributes, ...this.#tiles);
    this.#current = element("div", { class: "rung is-current" }, this.#row);
    const target = element(
      "p",
      { class: "rung is-target" },
      icon("flag"),
      tileRow(view.target),
      forScreenReaders(text("target", { word: view.target })),
    );
    const onward = element("div", { class: "onward" }, this.#current, this.#empty, target);
    const ladder = element("div", { class: "ladder" }, this.#earlier, onward);
    this.element = element("section", { class: "stage", "aria-label": text("ladder") }, ladder);
    this.element.style.setProperty("--length", String(this.#tiles.length));
    this.#resizing = new ResizeObserver(([{ contentRect }]) => {
      this.#space = contentRect;
      this.#resize();
    });
    this.#resizing.observe(this.element);
  }

  /** @param {Climb} climb */
  render(climb) {
    this.#renderEarlier(climb.earlier);
    this.#renderCurrent(climb);
    this.#climb = climb;
  }

  /** Whether the tiles run from right to left, as in Hebrew. */
  get isReversed() {
    return getComputedStyle(this.#row).direction === "rtl";
  }

  /** @param {number} place */
  focus(place) {
    this.#tiles.forEach((tile, at) => (tile.tabIndex = at === place ? 0 : -1));
    this.#tiles[place].focus();
  }

  /**
   * Moves the focus along the earlier words, from the nearest.
   * @param {number} direction
   */
  focusRung(direction) {
    const rungs = this.#rungButtons;
    const from = rungs.findIndex((rung) => rung === document.activeElement);
    rungs[from < 0 ? rungs.length - 1 : from + direction]?.focus();
  }

  shake() {
    animate(this.#row, SHAKE, 380);
  }

  close() {
    this.#resizing.disconnect();
  }

  get #rungButtons() {
    return [...this.#earlier.querySelectorAll("button")];
  }

  /** @param {string[]} earlier */
  #renderEarlier(earlier) {
    const shown = earlier.map(capitals);
    if (this.#climb && isSameLadder(shown, this.#drawn)) return;
    // A move only adds a rung, and a slow phone has no time to build the others again.
    const kept = beginsWith(shown, this.#drawn) ? this.#drawn.length : 0;
    this.#drawn = shown;
    if (!kept) fill(this.#earlier);
    for (let step = kept; step < earlier.length; step++) {
      this.#earlier.append(this.#rung(earlier, step));
    }
    // Tab passes all the earlier words in one stop.
    this.#rungButtons.forEach((rung, step) => (rung.tabIndex = step < earlier.length - 1 ? -1 : 0));
    const empty = Math.max(0, this.#view.par - 1 - earlier.length);
    while (this.#empty.childElementCount > empty) this.#empty.lastElementChild?.remove();
    while (this.#empty.childElementCount < empty) {
      this.#empty.append(element("div", { class: "rung" }));
    }
    this.#resize();
  }

  /**
   * @param {string[]} words
   * @param {number} step
   */
  #rung(words, step) {
    const word = words[step];
    const tiles = tileRow(word, { after: words[step - 1], target: this.#view.target });
    const name = forScreenReaders(step ? word : text("start", { word }));
    return element(
      "li",
      { class: step ? "rung" : "rung is-start", "data-step": step || "" },
      button({ "aria-haspopup": "dialog" }, () => this.#onRung(step), tiles, name),
    );
  }

  /** @param {Climb} climb */
  #renderCurrent({ earlier, current, state, chosen, suggested, hinted }) {
    const before = letters(earlier.at(-1) ?? "");
    const wanted = letters(this.#view.target);
    const faces = letters(capitals(current.join("")));
    this.#current.dataset.state = state;
    this.#current.dataset.step = String(earlier.length || "");
    this.#row.setAttribute("aria-label", text("current", { word: current.join("") }));
    this.#tiles.forEach((tile, place) => {
      const letter = current[place] ?? "";
      const shown = faces[place] ?? "";
      if (this.#climb && letter && tile.textContent !== shown) animate(tile, POP, 180);
      setText(tile, shown);
      markTile(tile, letter, before[place], wanted[place]);
      tile.classList.toggle("is-suggested", place === suggested);
      tile.classList.toggle("is-hinted", place === hinted);
      tile.setAttribute("aria-pressed", String(place === chosen));
      const name = place === hinted ? "hinted_tile" : "tile";
      tile.setAttribute("aria-label", text(name, { place: place + 1, letter: shown }));
    });
  }

  #resize() {
    if (!this.#space.height) return;
    const [words, rungs] = [this.#earlier.childElementCount, this.#empty.childElementCount];
    const layout = fit(this.#space, this.#tiles.length, words, rungs);
    // A change restyles all that is inside the element, so each size is set as far in as it can be.
    for (const name of /** @type {const} */ (["tile", "current", "target"])) {
      this.element.style.setProperty(`--${name}-size`, `${layout[name]}px`);
    }
    this.#empty.style.setProperty("--empty-size", `${layout.empty}px`);
    this.#earlier.style.setProperty("--row-size", `${layout.row}px`);
    this.#earlier.style.setProperty("--rows", String(layout.rows));
    this.element.classList.toggle("is-packed", layout.isPacked);
  }
}
