/** The page's words come from the server's catalogue, inside the document. */

/** @type {Record<string, string>} */
const TEXTS = JSON.parse(document.getElementById("texts")?.textContent ?? "{}");

/**
 * @param {string} name A key in texts.py.
 * @param {Record<string, string | number>} [values]
 */
export function text(name, values = {}) {
  return TEXTS[name].replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
}
