/** The browser's storage, which throws in Discord's frame and in some private windows. */

/** @param {string} key */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(`word-ladder:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Saving null removes the entry.
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  try {
    if (value === null) localStorage.removeItem(`word-ladder:${key}`);
    else localStorage.setItem(`word-ladder:${key}`, JSON.stringify(value));
  } catch {
    // The page still has the value for as long as it is open.
  }
}
