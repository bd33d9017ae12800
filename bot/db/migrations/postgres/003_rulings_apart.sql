ALTER TABLE puzzles ADD COLUMN rulings TEXT REFERENCES word_sets;
CREATE INDEX puzzles_by_rulings ON puzzles (rulings);
