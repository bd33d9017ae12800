/** A real keyboard, which plays wherever the focus is. */

import { normalize } from "../words.js";

const LETTER = /^[\p{L}\p{M}]$/u;

/**
 * @typedef {object} Handlers
 * @property {(letter: string) => void} onLetter
 * @property {(word: string) => void} onPaste
 * @property {(direction: number) => void} onArrow
 * @property {(direction: number) => void} onUpOrDown
 * @property {() => boolean} isTyping
 * @property {() => void} onEnter
 * @property {() => void} onBackspace
 * @property {() => void} onEscape
 * @property {() => void} onUndo
 */

/**
 * @param {Handlers} handlers
 * @param {AbortSignal} signal
 */
export function listenToTyping(handlers, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.defaultPrevented || isInDialog()) return;
    const act = actionFor(event, handlers);
    if (!act) return;
    event.preventDefault();
    act();
  }
  /** @param {ClipboardEvent} event */
  function onPaste(event) {
    const pasted = normalize(event.clipboardData?.getData("text") ?? "");
    const word = pasted.replace(/[^\p{L}\p{M}\s]/gu, "").trim();
    if (word && !isInDialog()) handlers.onPaste(word);
  }
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("paste", onPaste, { signal });
}

/**
 * @param {KeyboardEvent} event
 * @param {Handlers} handlers
 */
function actionFor(event, handlers) {
  const letter = normalize(event.key);
  // Windows reports AltGr, which types letters such as ł, as Ctrl and Alt together.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (isShortcut) return letter === "z" && !event.shiftKey ? handlers.onUndo : null;
  if (LETTER.test(letter)) {
    return event.altKey && /[a-z]/.test(letter) ? null : () => handlers.onLetter(letter);
  }
  if (event.altKey) return null;
  switch (event.key) {
    case "Enter":
      // With nothing typed, Enter presses the button that has the focus.
      return handlers.isTyping() ? handlers.onEnter : null;
    case "Backspace":
      return handlers.onBackspace;
    case "Escape":
      return handlers.onEscape;
    case "ArrowLeft":
    case "ArrowRight":
      if (isOn(event, ".others")) return null;
      return () => handlers.onArrow(event.key === "ArrowLeft" ? -1 : 1);
    case "ArrowUp":
    case "ArrowDown":
      return () => handlers.onUpOrDown(event.key === "ArrowUp" ? -1 : 1);
    default:
      return null;
  }
}

/**
 * @param {Event} event
 * @param {string} selector
 */
function isOn(event, selector) {
  return event.target instanceof Element && event.target.matches(selector);
}

function isInDialog() {
  return document.querySelector("dialog[open]") !== null;
}
