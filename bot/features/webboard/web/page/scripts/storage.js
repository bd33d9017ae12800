/** The browser's storage, which throws in Discord's frame and in some private windows. */

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {Area} area
 * @param {string} key
 */
export function load(area, key) {
  try {
    return JSON.parse(window[area].getItem(`word-ladder:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Returns whether it was kept. Saving null removes the entry.
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value
 */
export function save(area, key, value) {
  try {
    if (value === null) window[area].removeItem(`word-ladder:${key}`);
    else window[area].setItem(`word-ladder:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
