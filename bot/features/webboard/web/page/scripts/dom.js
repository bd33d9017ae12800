/** Building elements. Text only ever goes in as text nodes, so a name cannot become markup. */

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number>} Attributes */

const SVG = "http://www.w3.org/2000/svg";
const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function shape(tag, attributes = {}, ...children) {
  return build(document.createElementNS(SVG, tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} onPress
 * @param {Child[]} children
 */
export function button(attributes, onPress, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", () => {
    if (node.getAttribute("aria-disabled") !== "true") onPress();
  });
  return node;
}

/**
 * A button that acts as a finger lands. Browsers send no click when two thumbs overlap.
 * @param {Attributes} attributes
 * @param {() => void} onPress
 * @param {Child[]} children
 */
export function quickButton(attributes, onPress, ...children) {
  const node = button(attributes, onPress, ...children);
  /** @param {TouchEvent} event */
  function onTouch(event) {
    if (node.closest(".is-scrolling")) return; // There a touch may be the start of a scroll.
    event.preventDefault(); // This stops the click that would follow.
    animate(node, [{ scale: 0.9 }, { scale: 1 }], 150);
    onPress();
  }
  node.addEventListener("touchstart", onTouch, { passive: false });
  return node;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {Element} node
 * @param {boolean} isEnabled
 */
export function setEnabled(node, isEnabled) {
  node.setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * Leaves unchanged text alone, so that a screen reader does not repeat it.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @param {Element} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  node.replaceChildren(...children.filter(isPresent));
}

/**
 * Fills the node only if `facts` have changed. Doing it again would lose the focus, replay an
 * animation, or have a screen reader repeat it.
 * @param {Element} node
 * @param {unknown} facts
 * @param {() => Child[]} draw
 */
export function redraw(node, facts, draw) {
  const state = JSON.stringify([facts]);
  if (drawnFrom.get(node) !== state) fill(node, ...draw());
  drawnFrom.set(node, state);
}

/** @param {string} text */
export function forScreenReaders(text) {
  return element("span", { class: "unseen" }, text);
}

/**
 * @param {Element} node
 * @param {Keyframe[]} frames
 * @param {number} duration
 */
export function animate(node, frames, duration) {
  if (!REDUCED_MOTION.matches) node.animate(frames, { duration, easing: "ease-out" });
}

/** @param {() => void} work */
export function afterNextPaint(work) {
  requestAnimationFrame(() => setTimeout(work));
}

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  fill(node, ...children);
  return node;
}

/**
 * @param {Child} child
 * @returns {child is Node | string}
 */
function isPresent(child) {
  return Boolean(child);
}
