/** The step that the player is making: a chosen tile that awaits its letter, or a typed word. */

import { text } from "../texts.js";
import { capitals, letters } from "../words.js";

/** @typedef {{word?: string, problem?: string}} Outcome A word to play, or why there is none. */

export class Entry {
  /** @type {number | null} */
  place = null;
  /** Whether the page chose the tile, and not the player. */
  isSuggested = false;
  /** @type {string[]} */
  typed = [];

  clear() {
    this.place = null;
    this.typed = [];
  }

  /** @param {number} place */
  choose(place) {
    this.place = place;
    this.isSuggested = false;
    this.typed = [];
  }

  /**
   * Chooses a tile for the player, unless they have begun a step of their own.
   * @param {number} place
   */
  suggest(place) {
    if (this.place !== null || this.typed.length) return;
    this.place = place;
    this.isSuggested = true;
  }

  /**
   * @param {string} letter
   * @param {string} current
   * @returns {Outcome}
   */
  add(letter, current) {
    const word = letters(current);
    if (this.place === null) {
      if (this.typed.length === word.length) return { problem: text("too_long") };
      this.typed.push(letter);
      return {};
    }
    if (word[this.place] === letter) return { problem: text("same_letter") };
    word[this.place] = letter;
    this.clear();
    return { word: word.join("") };
  }

  /**
   * @param {string} word
   * @param {string} current
   * @returns {Outcome}
   */
  paste(word, current) {
    if (letters(word).length !== letters(current).length) {
      return { problem: text("wrong_length", { word: capitals(word.slice(0, 20)) }) };
    }
    this.place = null;
    this.typed = letters(word);
    return {};
  }

  backspace() {
    this.place = null;
    this.typed.pop();
  }

  /**
   * @param {string} current
   * @returns {Outcome}
   */
  submit(current) {
    if (!this.typed.length) return {};
    if (this.typed.length < letters(current).length) return { problem: text("too_short") };
    const word = this.typed.join("");
    this.clear();
    return { word };
  }
}
