/** A double tap counts as one, so that it cannot buy two hints or answer a question unread. */

const TIME_FOR_A_STRAY_TAP = 700;
const FINGER_WIDTH = 30;
// People press these quickly on purpose.
const REPEATABLE = ".key, .tile, .pager a, .is-repeatable";

/** Drops a press that closely follows another, on the same button or link, or at the same spot. */
export function ignoreDoubleTaps() {
  /** @type {{button: Element, event: MouseEvent} | null} */
  let last = null;
  /** @param {MouseEvent} event */
  function onClick(event) {
    const button = event.target instanceof Element && event.target.closest("button, a");
    if (!button) return;
    const before = last;
    last = button.matches(REPEATABLE) ? null : { button, event };
    if (!last || !before || event.timeStamp - before.event.timeStamp > TIME_FOR_A_STRAY_TAP) return;
    if (button === before.button || isAtSameSpot(event, before.event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  document.addEventListener("click", onClick, { capture: true });
  document.addEventListener("input", () => (last = null)); // A changed form may be sent again.
}

/**
 * Share appears where the keys were, so a double tap on the last letter would post the result.
 * @param {HTMLElement} screen
 */
export function ignoreTapsForAMoment(screen) {
  screen.style.pointerEvents = "none";
  setTimeout(() => screen.style.removeProperty("pointer-events"), TIME_FOR_A_STRAY_TAP);
}

/**
 * @param {MouseEvent} one
 * @param {MouseEvent} other
 */
function isAtSameSpot(one, other) {
  const isByKeyboard = one.detail === 0 || other.detail === 0;
  return !isByKeyboard && Math.hypot(one.x - other.x, one.y - other.y) < FINGER_WIDTH;
}
