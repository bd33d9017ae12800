/** Words as the server sees them: lower case, and one letter to a code point. */

/** @param {string} word */
export function letters(word) {
  return [...word];
}

/**
 * Leaves alone a letter that lower-casing would not restore, such as ß.
 * @param {string} word
 */
export function capitals(word) {
  return letters(word)
    .map((letter) => {
      const upper = letter.toUpperCase();
      return upper.toLowerCase() === letter || letter === "ς" ? upper : letter;
    })
    .join("");
}

/** @param {string} typed */
export function normalize(typed) {
  return typed.replaceAll("İ", "i").toLowerCase().normalize("NFC");
}

/** @param {string[]} ladder */
export function spelledOut(ladder) {
  return ladder.map(capitals).join(" → ");
}

/**
 * @param {string[]} ladder
 * @param {string[]} beginning
 */
export function beginsWith(ladder, beginning) {
  return beginning.every((word, step) => ladder[step] === word);
}

/**
 * @param {string[]} one
 * @param {string[]} other
 */
export function isSameLadder(one, other) {
  return one.length === other.length && beginsWith(one, other);
}
