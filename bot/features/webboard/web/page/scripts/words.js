/** Words as the server sees them: lower case, and one letter to a code point. */

const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}\p{Script=Syriac}\p{Script=Thaana}]/u;
const LIGATURES = new Map(Object.entries({ ß: "ss", œ: "oe", æ: "ae" }));

/** @type {Map<string, string>} */
const spellings = new Map();
let isTurkish = false;
let isGerman = false;

/** @param {string} language That of the words in the current game. */
export function useLanguage(language) {
  isTurkish = language === "tr";
  isGerman = language === "de";
  spellings.clear();
}

/** @param {Record<string, string>} accented How to show the words that have an accent. */
export function learnSpellings(accented) {
  for (const [word, spelling] of Object.entries(accented)) spellings.set(word, spelling);
}

/** @param {string} word */
export function letters(word) {
  return [...word];
}

/**
 * Adds any accents, and leaves alone a letter that lower-casing would not restore, such as ß.
 * @param {string} word
 */
export function capitals(word) {
  if (isTurkish) return word.toLocaleUpperCase("tr");
  return letters(spellings.get(word) ?? word)
    .map((letter) => {
      const upper = letter.toUpperCase();
      return upper.toLowerCase() === letter || letter === "ς" ? upper : letter;
    })
    .join("");
}

/** @param {string} typed */
export function normalize(typed) {
  const cased = isTurkish ? typed.replaceAll("I", "ı") : typed;
  return cased.replaceAll("İ", "i").toLowerCase().normalize("NFC");
}

/**
 * Folds each letter that the list lacks into the plainer ones that it has, as é into e.
 * @param {string} typed
 * @param {string[]} alphabet
 */
export function spelledFor(typed, alphabet) {
  const folded = letters(typed).map((letter) => {
    const plain = LIGATURES.get(letter) ?? letter.normalize("NFD").replace(/\p{M}/gu, "");
    const isKnown = plain && letters(plain).every((each) => alphabet.includes(each));
    return !alphabet.includes(letter) && isKnown ? plain : letter;
  });
  return folded.join("");
}

/**
 * A keyboard with no umlauts types Löwe as loewe, which is too long for its tiles.
 * @param {string} typed
 * @param {number} length
 * @returns {string}
 */
export function shortenedTo(typed, length) {
  if (!isGerman || letters(typed).length <= length || typed.length > 2 * length) return typed;
  const pair = typed.match(/(?:^|[^aäeq])ue|ae|oe/)?.[0]; // Not as in Bauer or Quelle.
  if (!pair) return typed;
  const umlaut = `${pair.slice(0, -1)}\u0308`.normalize("NFC");
  return shortenedTo(typed.replace(pair, umlaut), length);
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
