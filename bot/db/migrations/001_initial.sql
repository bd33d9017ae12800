-- Times are Unix seconds, and dates are ISO text.

PRAGMA application_id = 0x574C6164;  -- "WLad", by which a backup is known.

CREATE TABLE servers (
    server_id     BIGINT PRIMARY KEY,
    timezone      TEXT NOT NULL,
    hour          INTEGER NOT NULL CHECK (hour BETWEEN 0 AND 23),
    length        INTEGER NOT NULL,
    prefix        TEXT,
    channel_id    BIGINT,
    role_id       BIGINT,
    posting       BOOLEAN NOT NULL,
    next_post_at  BIGINT NOT NULL DEFAULT 0,
    post_failures INTEGER NOT NULL DEFAULT 0,
    post_problem  TEXT,
    sending_since BIGINT,  -- Set before a post is sent, and cleared once its fate is known.
    send_attempts INTEGER NOT NULL DEFAULT 0,
    left_at       BIGINT  -- When the bot was found to have been removed.
);
CREATE INDEX servers_by_next_post ON servers (next_post_at);

CREATE TABLE word_lists (
    server_id   BIGINT PRIMARY KEY REFERENCES servers,
    file_name   TEXT NOT NULL,
    words       INTEGER NOT NULL,
    uploaded_at BIGINT NOT NULL
);

-- levels has a line for each level of familiarity: the level, and then its words.
CREATE TABLE word_list_parts (
    server_id BIGINT NOT NULL REFERENCES word_lists,
    length    INTEGER NOT NULL,
    levels    TEXT NOT NULL,
    PRIMARY KEY (server_id, length)
);

CREATE TABLE rulings (
    server_id  BIGINT NOT NULL REFERENCES servers,
    word       TEXT NOT NULL,
    is_allowed BOOLEAN NOT NULL,
    PRIMARY KEY (server_id, word)
);

-- admin_id and user_id become NULL when that person erases their data.
CREATE TABLE admin_actions (
    action_id INTEGER PRIMARY KEY,
    server_id BIGINT NOT NULL REFERENCES servers,
    done_at   BIGINT NOT NULL,
    admin_id  BIGINT,
    action    TEXT NOT NULL,
    user_id   BIGINT,
    number    INTEGER,
    detail    TEXT NOT NULL
);
CREATE INDEX admin_actions_by_server ON admin_actions (server_id, action_id);

CREATE TABLE word_sets (
    digest TEXT PRIMARY KEY,
    words  TEXT NOT NULL
);

-- drawn_for is the server whose words it was drawn from, if any.
CREATE TABLE puzzles (
    puzzle_id  INTEGER PRIMARY KEY,
    drawn_for  BIGINT,
    start_word TEXT NOT NULL,
    end_word   TEXT NOT NULL,
    par        INTEGER NOT NULL,
    ladder     TEXT NOT NULL,
    word_set   TEXT NOT NULL REFERENCES word_sets
);
CREATE INDEX puzzles_by_server ON puzzles (drawn_for);
CREATE INDEX puzzles_by_word_set ON puzzles (word_set);

-- A day that nobody opened has no puzzle.
CREATE TABLE days (
    server_id BIGINT NOT NULL REFERENCES servers,
    number    INTEGER NOT NULL,
    date      TEXT NOT NULL,
    starts_at BIGINT NOT NULL,
    ends_at   BIGINT NOT NULL,
    puzzle_id BIGINT UNIQUE REFERENCES puzzles,
    excused   BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (server_id, number),
    UNIQUE (server_id, date)
);
CREATE INDEX days_by_end ON days (server_id, ends_at);

CREATE TABLE posts (
    server_id  BIGINT NOT NULL,
    number     INTEGER NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT NOT NULL,
    refresh_at BIGINT,  -- When the message is due an edit.
    PRIMARY KEY (server_id, number, channel_id),
    FOREIGN KEY (server_id, number) REFERENCES days
);
CREATE INDEX posts_by_refresh ON posts (refresh_at) WHERE refresh_at IS NOT NULL;

-- last_quit and quit_before are the latest puzzles given up or voided since last_solved, or 0.
CREATE TABLE players (
    server_id   BIGINT NOT NULL REFERENCES servers,
    user_id     BIGINT NOT NULL,
    name        TEXT NOT NULL,
    seen_at     BIGINT NOT NULL,
    streak      INTEGER NOT NULL DEFAULT 0,
    best_streak INTEGER NOT NULL DEFAULT 0,
    freezes     INTEGER NOT NULL DEFAULT 0,
    last_solved INTEGER NOT NULL DEFAULT 0,
    last_quit   INTEGER NOT NULL DEFAULT 0,
    quit_before INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, user_id)
);
CREATE INDEX players_by_user ON players (user_id);
CREATE INDEX players_by_streak
    ON players (server_id, streak DESC, user_id, last_solved, freezes, last_quit, quit_before);

-- opened_* say when, where (a server, or 0) and in what order a user last opened their games.
-- Buttons carry the IDs of games and duels, so one that was deleted is never used again.
CREATE TABLE games (
    game_id      INTEGER PRIMARY KEY AUTOINCREMENT,
    puzzle_id    BIGINT NOT NULL REFERENCES puzzles,
    user_id      BIGINT NOT NULL,
    mode         TEXT NOT NULL CHECK (mode IN ('daily', 'archive', 'practice', 'duel')),
    status       TEXT NOT NULL DEFAULT 'playing' CHECK (status IN ('playing', 'solved', 'gave up')),
    version      INTEGER NOT NULL DEFAULT 0,
    is_shared    BOOLEAN NOT NULL DEFAULT FALSE,
    opened_at    BIGINT NOT NULL DEFAULT 0,
    opened_in    BIGINT NOT NULL DEFAULT 0,
    opened_order INTEGER NOT NULL DEFAULT 0
);
-- Only the archive can be played again.
CREATE UNIQUE INDEX one_game_each ON games (puzzle_id, user_id, mode)
    WHERE mode <> 'archive' OR status = 'playing';
CREATE INDEX games_by_puzzle ON games (puzzle_id, user_id);
CREATE INDEX games_by_user ON games (user_id, opened_order);

-- All that is left of an erased game, until its puzzle closes.
CREATE TABLE played_marks (
    puzzle_id BIGINT NOT NULL REFERENCES puzzles,
    user_id   BIGINT NOT NULL,
    PRIMARY KEY (puzzle_id, user_id)
);

CREATE TABLE hints (
    game_id   BIGINT NOT NULL REFERENCES games,
    word      TEXT NOT NULL,
    next_word TEXT NOT NULL,
    stage     INTEGER NOT NULL CHECK (stage IN (1, 2)),
    PRIMARY KEY (game_id, word)
);

-- A duel that is pending or active at lapses_at has lapsed. User 0 has erased their data.
CREATE TABLE duels (
    duel_id       INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id     BIGINT NOT NULL,
    channel_id    BIGINT NOT NULL,
    challenger_id BIGINT NOT NULL,
    opponent_id   BIGINT NOT NULL,
    status        TEXT NOT NULL
        CHECK (status IN ('pending', 'declined', 'withdrawn', 'active', 'done')),
    challenged_at BIGINT NOT NULL,
    lapses_at     BIGINT NOT NULL,
    puzzle_id     BIGINT UNIQUE REFERENCES puzzles,
    winner_id     BIGINT,
    announce_at   BIGINT  -- When its result is due to be posted.
);
CREATE INDEX duels_by_challenger ON duels (challenger_id, lapses_at);
CREATE INDEX duels_by_server ON duels (server_id, lapses_at);
CREATE INDEX duels_by_opponent ON duels (opponent_id, lapses_at);
CREATE INDEX duels_to_announce ON duels (announce_at) WHERE announce_at IS NOT NULL;

CREATE TABLE moves (
    game_id BIGINT NOT NULL REFERENCES games,
    step    INTEGER NOT NULL,
    word    TEXT NOT NULL,
    PRIMARY KEY (game_id, step)
);

-- steps is NULL for a game that was given up.
CREATE TABLE results (
    server_id   BIGINT NOT NULL,
    user_id     BIGINT NOT NULL,
    number      INTEGER NOT NULL,
    steps       INTEGER,
    hints       INTEGER NOT NULL,
    points      INTEGER NOT NULL,
    finished_at BIGINT NOT NULL,
    is_voided   BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (server_id, user_id, number),
    FOREIGN KEY (server_id, number) REFERENCES days,
    FOREIGN KEY (server_id, user_id) REFERENCES players
);
CREATE INDEX results_by_day ON results (server_id, number);

CREATE VIEW counted_results AS SELECT * FROM results WHERE NOT is_voided;

-- The sums of counted results, written in the same transaction.
CREATE TABLE totals (
    server_id BIGINT NOT NULL,
    period    TEXT NOT NULL,
    user_id   BIGINT NOT NULL,
    points    INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id, period),
    FOREIGN KEY (server_id, user_id) REFERENCES players
);
CREATE INDEX totals_by_points ON totals (server_id, period, points DESC, user_id);

-- How many players have each score, so that a rank is a short sum and not a count of them all.
CREATE TABLE points_tally (
    server_id BIGINT NOT NULL,
    period    TEXT NOT NULL,
    points    INTEGER NOT NULL,
    players   INTEGER NOT NULL,
    PRIMARY KEY (server_id, period, points)
);
CREATE TRIGGER totals_added AFTER INSERT ON totals BEGIN
    INSERT INTO points_tally VALUES (NEW.server_id, NEW.period, NEW.points, 1)
        ON CONFLICT DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER totals_changed AFTER UPDATE OF points ON totals BEGIN
    UPDATE points_tally SET players = players - 1 WHERE (server_id, period, points)
        = (OLD.server_id, OLD.period, OLD.points);
    DELETE FROM points_tally WHERE players = 0 AND (server_id, period, points)
        = (OLD.server_id, OLD.period, OLD.points);
    INSERT INTO points_tally VALUES (NEW.server_id, NEW.period, NEW.points, 1)
        ON CONFLICT DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER totals_removed AFTER DELETE ON totals BEGIN
    UPDATE points_tally SET players = players - 1 WHERE (server_id, period, points)
        = (OLD.server_id, OLD.period, OLD.points);
    DELETE FROM points_tally WHERE players = 0 AND (server_id, period, points)
        = (OLD.server_id, OLD.period, OLD.points);
END;

CREATE TABLE streak_tally (
    server_id   BIGINT NOT NULL,
    last_solved INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    freezes     INTEGER NOT NULL,
    last_quit   INTEGER NOT NULL,
    quit_before INTEGER NOT NULL,
    players     INTEGER NOT NULL,
    PRIMARY KEY (server_id, last_solved, streak, freezes, last_quit, quit_before)
);
CREATE TRIGGER players_added AFTER INSERT ON players BEGIN
    INSERT INTO streak_tally VALUES
        (NEW.server_id, NEW.last_solved, NEW.streak, NEW.freezes, NEW.last_quit, NEW.quit_before, 1)
        ON CONFLICT DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER players_changed AFTER UPDATE OF last_solved, streak, freezes, last_quit, quit_before
ON players BEGIN
    UPDATE streak_tally SET players = players - 1 WHERE
        (server_id, last_solved, streak, freezes, last_quit, quit_before)
        = (OLD.server_id, OLD.last_solved, OLD.streak, OLD.freezes, OLD.last_quit, OLD.quit_before);
    DELETE FROM streak_tally WHERE players = 0 AND
        (server_id, last_solved, streak, freezes, last_quit, quit_before)
        = (OLD.server_id, OLD.last_solved, OLD.streak, OLD.freezes, OLD.last_quit, OLD.quit_before);
    INSERT INTO streak_tally VALUES
        (NEW.server_id, NEW.last_solved, NEW.streak, NEW.freezes, NEW.last_quit, NEW.quit_before, 1)
        ON CONFLICT DO UPDATE SET players = players + 1;
END;
CREATE TRIGGER players_removed AFTER DELETE ON players BEGIN
    UPDATE streak_tally SET players = players - 1 WHERE
        (server_id, last_solved, streak, freezes, last_quit, quit_before)
        = (OLD.server_id, OLD.last_solved, OLD.streak, OLD.freezes, OLD.last_quit, OLD.quit_before);
    DELETE FROM streak_tally WHERE players = 0 AND
        (server_id, last_solved, streak, freezes, last_quit, quit_before)
        = (OLD.server_id, OLD.last_solved, OLD.streak, OLD.freezes, OLD.last_quit, OLD.quit_before);
END;

CREATE TABLE heartbeat (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    beat_at  BIGINT NOT NULL
);

CREATE TABLE outages (
    began_at BIGINT PRIMARY KEY,
    ended_at BIGINT NOT NULL
);
