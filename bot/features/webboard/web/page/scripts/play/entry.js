/** The step that the player is making: a chosen tile that awaits its letter, or a typed word. */

import { text } from "../texts.js";
import { capitals, letters, shortenedTo } from "../words.js";

/**
 * A word to play, with the tile that made it if one did, or why there is no word.
 * @typedef {{word?: string, place?: number, problem?: string}} Outcome
 */

export class Entry {
  /** @type {number | null} */
  place = null;
  /** @type {number | null} The tile that the page offers, after a hint or a refused letter. */
  suggested = null;
  /** @type {string[]} */
  typed = [];

  clear() {
    this.place = this.suggested = null;
    this.typed = [];
  }

  /** @param {number} place */
  choose(place) {
    this.clear();
    this.place = place;
  }

  /**
   * Offers the player a tile, unless they have begun a step of their own.
   * @param {number} place
   */
  suggest(place) {
    if (this.place === null && !this.typed.length) this.suggested = place;
  }

  /**
   * A key on the screen goes straight into a suggested tile.
   * @param {string} letter
   * @param {string} current
   */
  tap(letter, current) {
    if (this.suggested === null || this.typed.length) return this.type(letter, current);
    return this.#put(letter, this.suggested, current);
  }

  /**
   * A typed letter may begin a whole word, so in a suggested tile it waits for Enter.
   * @param {string} letter
   * @param {string} current
   * @returns {Outcome}
   */
  type(letter, current) {
    if (this.place !== null) return this.#put(letter, this.place, current);
    const { length } = letters(current);
    const typed = letters(shortenedTo(this.typed.join("") + letter, length));
    if (typed.length > length) return { problem: text("too_long") };
    this.typed = typed;
    if (typed.length > 1) this.suggested = null;
    return {};
  }

  /**
   * The word that one typed letter makes in the suggested tile, if it is a new one.
   * @param {string} current
   */
  draft(current) {
    if (this.suggested === null || !this.typed.length) return null;
    const word = withLetter(current, this.suggested, this.typed[0]);
    return word === current ? null : word;
  }

  /**
   * @param {string} word
   * @param {string} current
   * @returns {Outcome}
   */
  paste(word, current) {
    const { length } = letters(current);
    const typed = letters(shortenedTo(word, length));
    if (typed.length !== length) {
      return { problem: text("wrong_length", { word: capitals(word.slice(0, 20)) }) };
    }
    this.clear();
    this.typed = typed;
    return {};
  }

  backspace() {
    if (this.typed.length) this.typed.pop();
    else this.clear();
  }

  /**
   * @param {string} current
   * @returns {Outcome}
   */
  submit(current) {
    if (!this.typed.length) return {};
    if (this.suggested !== null) return this.#put(this.typed[0], this.suggested, current);
    if (this.typed.length < letters(current).length) return { problem: text("too_short") };
    const word = this.typed.join("");
    this.clear();
    return { word };
  }

  /**
   * @param {string} letter
   * @param {number} place
   * @param {string} current
   * @returns {Outcome}
   */
  #put(letter, place, current) {
    const word = withLetter(current, place, letter);
    if (word === current) return { problem: text("same_letter") };
    this.clear();
    return { word, place };
  }
}

/**
 * @param {string} word
 * @param {number} place
 * @param {string} letter
 */
function withLetter(word, place, letter) {
  const changed = letters(word);
  changed[place] = letter;
  return changed.join("");
}
