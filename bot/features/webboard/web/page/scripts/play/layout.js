/** Sizing the ladder, so that all of it stays in view. Sizes are in CSS pixels. */

const LARGEST_TILE = 64;
const RAILS_AND_NUMBERS = 60;
const ROW_GAP = 7;
const SHORTEST_ROW = 24;
// Rows shrink by this much at a time, since a new size has every tile styled and laid out again.
const ROW_STEP = 12;
const THIN_RUNG = 8;
const COLUMN_GAP = 6;
// A letter of a packed word is this much as wide as its row is high.
const PACKED_LETTER_SHAPE = 0.58;

/**
 * @typedef {object} Layout
 * @property {number} tile The width of every tile.
 * @property {number} current The height of the current word's row, and likewise `target`.
 * @property {number} target
 * @property {number} row The height of an earlier word's row, with its gap.
 * @property {number} empty The height of an empty rung, with its gap.
 * @property {number} rows The most earlier words in a packed column.
 * @property {boolean} isPacked Earlier words are small text in columns, not tiles.
 */

/**
 * @param {{width: number, height: number}} space
 * @param {number} length The letters in a word.
 * @param {number} words The earlier words.
 * @param {number} rungs The empty rungs. They close up before any word is packed.
 * @returns {Layout}
 */
export function fit({ width, height }, length, words, rungs) {
  const tile = Math.floor(Math.min(LARGEST_TILE, (width - RAILS_AND_NUMBERS) / length, height / 5));
  const current = Math.min(Math.max(tile, 50), height / 4) + ROW_GAP;
  const evenShare = (height - current) / (words + rungs + 1);
  const target = Math.min(tile + ROW_GAP, Math.max(36, inSteps(evenShare)));
  const sizes = { tile, current, target };
  const rest = height - current - target;
  const forRungs = Math.min(rungs * THIN_RUNG, rest / 3);
  if (words * SHORTEST_ROW + forRungs > rest) {
    const packed = pack(width, rest - forRungs - ROW_GAP, length, words);
    return { ...sizes, ...packed, empty: forRungs / Math.max(rungs, 1), isPacked: true };
  }
  const share = rest / Math.max(words + rungs, 1);
  const row = Math.max(SHORTEST_ROW, Math.min(target, inSteps(share)));
  const empty = Math.min(row, (rest - words * row) / Math.max(rungs, 1));
  return { ...sizes, row, empty, rows: 1, isPacked: false };
}

/** @param {number} height */
function inSteps(height) {
  return height - (height % ROW_STEP);
}

/**
 * Picks the number of columns that gives the largest text.
 * @param {number} width
 * @param {number} height
 * @param {number} length
 * @param {number} words
 */
function pack(width, height, length, words) {
  let best = { row: 0, rows: 1 };
  for (let columns = 1; columns <= words; columns++) {
    const rows = Math.ceil(words / columns);
    const letterWidth = (width / columns - 2 * COLUMN_GAP) / length;
    const row = Math.min(height / rows, letterWidth / PACKED_LETTER_SHAPE, 24);
    if (row > best.row) best = { row, rows };
  }
  return best;
}
