DROP INDEX one_game_each, practice_by_age;
DROP INDEX IF EXISTS games_by_place;
-- Most games are dailies, which a default marks without rewriting them.
ALTER TABLE games
    DROP CONSTRAINT games_mode_check,
    ADD COLUMN is_ranked BOOLEAN NOT NULL DEFAULT TRUE,
    ADD COLUMN is_replayable BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE games ALTER COLUMN is_ranked SET DEFAULT FALSE;
UPDATE games SET is_ranked = FALSE, is_replayable = mode IN ('archive', 'hunt') WHERE mode <> 'daily';

CREATE UNIQUE INDEX one_game_each ON games (puzzle_id, user_id, mode)
    WHERE NOT is_replayable OR status = 'playing';
CREATE INDEX games_by_age ON games (mode, opened_at) WHERE NOT is_ranked;
CREATE INDEX games_by_place ON games (opened_in) WHERE NOT is_ranked;
