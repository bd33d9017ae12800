-- A puzzle's rulings are a word set of their own, so that a new ruling does not copy the list.
ALTER TABLE puzzles ADD COLUMN rulings TEXT REFERENCES word_sets;
CREATE INDEX puzzles_by_rulings ON puzzles (rulings);
