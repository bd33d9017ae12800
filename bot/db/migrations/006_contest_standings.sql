-- A contest's ranked finishes, so that its standings are read without its games.
CREATE TABLE contest_entries (
    puzzle_id    BIGINT NOT NULL REFERENCES puzzles,
    user_id      BIGINT NOT NULL,
    game_id      BIGINT NOT NULL, -- It orders equal results by who began first.
    steps        INTEGER, -- NULL if they gave up.
    hints        INTEGER NOT NULL,
    points       INTEGER NOT NULL,
    has_star     BOOLEAN NOT NULL,
    PRIMARY KEY (puzzle_id, user_id)
);
CREATE INDEX contest_entries_by_rank
    ON contest_entries (puzzle_id, points DESC, has_star DESC, game_id);
CREATE INDEX contest_entries_by_user ON contest_entries (user_id);

-- How many entries have each score, which makes a rank a short sum.
CREATE TABLE contest_tallies (
    puzzle_id    BIGINT NOT NULL REFERENCES puzzles,
    points       INTEGER NOT NULL,
    players      INTEGER NOT NULL,
    PRIMARY KEY (puzzle_id, points)
);

INSERT INTO contest_entries (puzzle_id, user_id, game_id, steps, hints, points, has_star)
SELECT puzzle_id, user_id, game_id, CASE WHEN is_solved THEN steps END, hints,
    CASE WHEN is_solved THEN MAX(1, 10 - 2 * MAX(0, steps - par) - hints) ELSE 0 END,
    is_solved AND steps <= par AND has_no_pause
FROM (
    SELECT puzzle_id, user_id, game_id, par, status = 'solved' AS is_solved,
        (SELECT COUNT(*) FROM moves WHERE moves.game_id = games.game_id) AS steps,
        (SELECT COALESCE(SUM(stage), 0) FROM hints WHERE hints.game_id = games.game_id) AS hints,
        trail IS NOT NULL AND TRIM(REPLACE(trail, '0,0', '')) = '' AS has_no_pause
    FROM challenges JOIN puzzles USING (puzzle_id) JOIN games USING (puzzle_id)
    WHERE mode = 'challenge' AND status <> 'playing'
        AND NOT (is_own_pair AND user_id = COALESCE(author_id, 0))
) AS finished;

INSERT INTO contest_tallies (puzzle_id, points, players)
SELECT puzzle_id, points, COUNT(*) FROM contest_entries GROUP BY puzzle_id, points;
