/** Words as the server sees them: lower case, and one letter to a code point. */

const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}]/u;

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

/**
 * In a right-to-left script the words run leftwards, so the arrows must too.
 * @param {string[]} ladder
 */
export function spelledOut(ladder) {
  return ladder.map(capitals).join(RIGHT_TO_LEFT.test(ladder[0]) ? " ← " : " → ");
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
