-- A daily has a row from its first finish. The world daily's server_id is 0.
CREATE TABLE crowds (
    puzzle_id BIGINT PRIMARY KEY REFERENCES puzzles ON DELETE CASCADE,
    server_id BIGINT NOT NULL,
    closes_at BIGINT NOT NULL
);
CREATE INDEX crowds_by_server ON crowds (server_id);
CREATE INDEX crowds_by_age ON crowds (closes_at);

-- How many players made a finish, a step or a route. A count is the sum of its slots.
CREATE TABLE crowd_counts (
    puzzle_id BIGINT NOT NULL REFERENCES crowds ON DELETE CASCADE,
    kind      TEXT NOT NULL,
    words     TEXT NOT NULL,
    slot      INTEGER NOT NULL,
    players   INTEGER NOT NULL,
    PRIMARY KEY (puzzle_id, kind, words, slot)
);
-- The condition keeps PostgreSQL from scanning this index to find one count.
CREATE INDEX crowd_counts_by_size ON crowd_counts (puzzle_id, kind, players) WHERE players > 0;

-- The finished games that are not in the counts, because of a void or a ban.
CREATE TABLE uncounted_games (
    game_id   BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    puzzle_id BIGINT NOT NULL REFERENCES crowds ON DELETE CASCADE
);
CREATE INDEX uncounted_games_by_puzzle ON uncounted_games (puzzle_id);
CREATE INDEX voided_games ON games (puzzle_id) WHERE is_voided;

-- The rest counts the dailies that may still be open, or be in a recap. A day closes an hour after
-- it ends, and the world's day 0 began at 1767139200.
INSERT INTO crowds
SELECT puzzle_id, server_id, ends_at + 3600 FROM days
WHERE puzzle_id IS NOT NULL
    AND number >= (SELECT MAX(number) - 1 FROM days AS own WHERE own.server_id = days.server_id);

INSERT INTO crowds
SELECT puzzle_id, 0, 1767139200 + (CAST(number AS BIGINT) + 1) * 86400 + 3600 FROM world_days
WHERE number >= (SELECT MAX(number) - 1 FROM world_days);

INSERT INTO uncounted_games
SELECT game_id, puzzle_id FROM crowds JOIN games USING (puzzle_id)
WHERE is_ranked AND status <> 'playing'
    AND (is_voided OR user_id IN (SELECT user_id FROM bans WHERE bans.server_id = crowds.server_id));

WITH RECURSIVE climbs (game_id, puzzle_id, target, step, word, last_step, route) AS (
    SELECT game_id, puzzle_id, end_word, 0, start_word, CAST('' AS TEXT), start_word
    FROM crowds JOIN puzzles USING (puzzle_id) JOIN games USING (puzzle_id)
    WHERE mode IN ('daily', 'world') AND status <> 'playing'
        AND game_id NOT IN (SELECT game_id FROM uncounted_games)
    UNION ALL
    SELECT climbs.game_id, puzzle_id, target, moves.step, moves.word,
        climbs.word || ' ' || moves.word, route || ' ' || moves.word
    FROM climbs JOIN moves ON moves.game_id = climbs.game_id AND moves.step = climbs.step + 1
)
INSERT INTO crowd_counts
SELECT puzzle_id, 'finish', '', 0, COUNT(*) FROM climbs WHERE step = 0 GROUP BY puzzle_id
UNION ALL
SELECT puzzle_id, 'step', last_step, 0, COUNT(DISTINCT game_id) FROM climbs WHERE step > 0
GROUP BY puzzle_id, last_step
UNION ALL
SELECT puzzle_id, 'route', route, 0, COUNT(*) FROM climbs
WHERE word = target AND LENGTH(route) <= 600 GROUP BY puzzle_id, route;
