/** The keys on the screen, which are the letters of the puzzle's own word list. */

import { element, quickButton } from "../dom.js";
import { icon } from "../icons.js";
import { text } from "../texts.js";
import { capitals, letters } from "../words.js";

const MOST_IN_A_ROW = 11;
const MOST_ROWS_IN_VIEW = 5;
const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
]);

/**
 * @typedef {object} Handlers
 * @property {(letter: string) => void} onLetter
 * @property {() => void} onEnter
 * @property {() => void} onBackspace
 */

export class Keyboard {
  /** @type {Map<string, HTMLButtonElement>} */
  #keys = new Map();
  /** @type {string | null} */
  #hinted = null;

  /**
   * @param {string[]} alphabet
   * @param {string[]} layout The rows of its language's keyboard.
   * @param {Handlers} handlers
   */
  constructor(alphabet, layout, { onLetter, onEnter, onBackspace }) {
    for (const letter of alphabet) {
      this.#keys.set(
        letter,
        quickButton({ class: "key", translate: "no" }, () => onLetter(letter), capitals(letter)),
      );
    }
    const rows = arrange(alphabet, layout).map((row) =>
      element(
        "div",
        { class: "keys", dir: "auto" },
        ...row.map((letter) => this.#keys.get(letter)),
      ),
    );
    const last = rows[rows.length - 1];
    last.prepend(wideKey("enter", onEnter));
    last.append(wideKey("backspace", onBackspace));
    const attributes = { class: "keyboard", role: "toolbar", "aria-label": text("keyboard") };
    this.element = element("div", attributes, ...rows);
    this.element.style.setProperty("--key-rows", String(rows.length));
    this.element.classList.toggle("is-scrolling", rows.length > MOST_ROWS_IN_VIEW);
    makeOneTabStop(this.element);
  }

  /** @param {string | null} letter */
  hint(letter) {
    this.#keys.get(this.#hinted ?? "")?.classList.remove("is-hinted");
    this.#keys.get(letter ?? "")?.classList.add("is-hinted");
    this.#hinted = letter;
  }
}

/**
 * A mostly Latin alphabet gets the layout, under its other letters. Any other is in order.
 * @param {string[]} alphabet
 * @param {string[]} layout
 */
function arrange(alphabet, layout) {
  const latin = layout.map((row) => letters(row).filter((letter) => alphabet.includes(letter)));
  const others = alphabet.filter((letter) => !latin.flat().includes(letter));
  if (latin.flat().length >= 20) return [...inRows(others, 0), ...latin];
  return inRows(alphabet, 3);
}

/**
 * Splits letters into even rows, and leaves room for `spare` keys in the last.
 * @param {string[]} keys
 * @param {number} spare
 */
function inRows(keys, spare) {
  const slots = keys.length + spare;
  const across = Math.ceil(slots / Math.ceil(slots / MOST_IN_A_ROW));
  const rows = [];
  for (let at = 0; at < slots; at += across) rows.push(keys.slice(at, at + across));
  return rows;
}

/**
 * @param {"enter" | "backspace"} name
 * @param {() => void} onPress
 */
function wideKey(name, onPress) {
  return quickButton({ class: "key is-wide", "aria-label": text(name) }, onPress, icon(name));
}

/**
 * Tab passes the whole keyboard in one stop, and the arrows move within it.
 * @param {HTMLElement} toolbar
 */
function makeOneTabStop(toolbar) {
  const keys = [...toolbar.querySelectorAll("button")];
  keys.forEach((key, at) => (key.tabIndex = at ? -1 : 0));
  toolbar.addEventListener("keydown", (event) => {
    const step = STEPS.get(event.key);
    const from = keys.findIndex((key) => key === event.target);
    if (!step || from < 0 || event.altKey) return;
    event.preventDefault();
    const to = keys[(from + step + keys.length) % keys.length];
    for (const key of keys) key.tabIndex = key === to ? 0 : -1;
    to.focus();
  });
  // A click must not take the focus, or a real keyboard's next Enter would press that key again.
  toolbar.addEventListener("mousedown", (event) => event.preventDefault());
}
