-- A game may have any mode. Two of its mode's rules are stored with it, for the indexes.
CREATE TABLE new_games (
    game_id       INTEGER PRIMARY KEY AUTOINCREMENT,
    puzzle_id     BIGINT NOT NULL REFERENCES puzzles,
    user_id       BIGINT NOT NULL,
    mode          TEXT NOT NULL,
    status        TEXT NOT NULL DEFAULT 'playing' CHECK (status IN ('playing', 'solved', 'gave up')),
    version       INTEGER NOT NULL DEFAULT 0,
    is_shared     BOOLEAN NOT NULL DEFAULT FALSE,
    opened_at     BIGINT NOT NULL DEFAULT 0,
    opened_in     BIGINT NOT NULL DEFAULT 0,
    opened_order  INTEGER NOT NULL DEFAULT 0,
    deadline      BIGINT,
    is_voided     BOOLEAN NOT NULL DEFAULT FALSE,
    trail         TEXT,
    has_clues     BOOLEAN NOT NULL DEFAULT FALSE,
    is_ranked     BOOLEAN NOT NULL DEFAULT FALSE,
    is_replayable BOOLEAN NOT NULL DEFAULT FALSE
);
-- Old buttons carry the IDs of deleted games, so the counter must not go back.
INSERT INTO sqlite_sequence SELECT 'new_games', seq FROM sqlite_sequence WHERE name = 'games';
INSERT INTO new_games SELECT *, mode = 'daily', mode IN ('archive', 'hunt') FROM games;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;

CREATE INDEX games_by_puzzle ON games (puzzle_id, user_id);
CREATE INDEX games_by_user ON games (user_id, opened_order);
CREATE INDEX games_by_recency ON games (puzzle_id, mode, opened_at);
CREATE UNIQUE INDEX one_game_each ON games (puzzle_id, user_id, mode)
    WHERE NOT is_replayable OR status = 'playing';
CREATE INDEX games_by_age ON games (mode, opened_at) WHERE NOT is_ranked;
CREATE INDEX games_by_place ON games (opened_in) WHERE NOT is_ranked;
