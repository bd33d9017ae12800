/** Sizing the ladder, so that all of it stays in view. Sizes are in CSS pixels. */

const LARGEST_TILE = 64;
const RAILS_AND_NUMBERS = 60;
const ROW_GAP = 7;
const SHORTEST_ROW = 24;
const COLUMN_GAP = 6;
// A letter of a packed word is this much as wide as its row is high.
const PACKED_LETTER_SHAPE = 0.58;

/**
 * @typedef {object} Layout
 * @property {number} tile The width of every tile.
 * @property {number} current The height of the current word's row, and likewise `target`.
 * @property {number} target
 * @property {number} row The height of an earlier word's row, with its gap.
 * @property {number} rows The most earlier words in a column.
 * @property {boolean} isPacked Earlier words are small text in columns, not tiles.
 */

/**
 * @param {{width: number, height: number}} space
 * @param {number} length The letters in a word.
 * @param {number} rows The rows other than the current word and the target.
 * @returns {Layout}
 */
export function fit({ width, height }, length, rows) {
  const tile = Math.floor(Math.min(LARGEST_TILE, (width - RAILS_AND_NUMBERS) / length, height / 5));
  const current = Math.min(Math.max(tile, 50), height / 4) + ROW_GAP;
  const target = Math.min(tile + ROW_GAP, Math.max(36, (height - current) / (rows + 1)));
  const rest = height - current - target;
  const row = Math.min(target, rest / Math.max(rows, 1));
  const sizes = { tile, current, target };
  if (row >= SHORTEST_ROW) return { ...sizes, row, rows, isPacked: false };
  return { ...sizes, ...pack(width, rest - ROW_GAP, length, rows), isPacked: true };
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
