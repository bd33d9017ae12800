/** The page's words come from the server's catalogue, inside the document. */

/** @type {Record<string, string>} */
let texts = JSON.parse(document.getElementById("texts")?.textContent ?? "{}");

export function pageLanguage() {
  return document.documentElement.lang;
}

/** The browser's own forms of the page's language come first, as in en-GB. */
export function pageLocales() {
  const own = navigator.languages.filter((each) => each.startsWith(pageLanguage()));
  return [...own, pageLanguage()];
}

/**
 * The document came in the browser's language, which may not be the player's in Discord.
 * @param {string} language
 * @param {Record<string, string>} translated
 */
export function changeLanguage(language, translated) {
  document.documentElement.lang = language;
  texts = translated;
}

/**
 * @param {string} name A key in texts.py.
 * @param {Record<string, string | number>} [values]
 */
export function text(name, values = {}) {
  return texts[name].replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
}
