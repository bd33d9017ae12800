-- Work that is to happen later. subject tells a server's jobs of one kind apart, or is 0.
-- While a job runs, leased_by names its runner, due_at is the end of the lease, and again_at
-- holds any request to run it again. attempts and first_tried_at count from the last success.
-- failures sets the wait before a retry, and begins again whenever the job is brought forward.
CREATE TABLE jobs (
    server_id       BIGINT NOT NULL,
    kind            TEXT NOT NULL,
    subject         BIGINT NOT NULL,
    due_at          BIGINT NOT NULL,
    again_at        BIGINT,
    leased_by       TEXT,
    attempts        INTEGER NOT NULL DEFAULT 0,
    failures        INTEGER NOT NULL DEFAULT 0,
    first_tried_at  BIGINT,
    progress        BIGINT NOT NULL DEFAULT 0,
    was_interrupted BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (server_id, kind, subject)
);
CREATE INDEX jobs_by_time ON jobs (due_at);
CREATE INDEX jobs_by_runner ON jobs (leased_by) WHERE leased_by IS NOT NULL;

INSERT INTO jobs (server_id, kind, subject, due_at, attempts, failures, first_tried_at)
SELECT server_id, 'daily post', 0, next_post_at, send_attempts, post_failures, sending_since
FROM servers WHERE posting AND channel_id IS NOT NULL;

INSERT INTO jobs (server_id, kind, subject, due_at)
SELECT server_id, 'post edit', message_id, refresh_at FROM posts WHERE refresh_at IS NOT NULL;

-- Format 1 put a result off by 900 seconds as it tried to send it, so each may be there already.
INSERT INTO jobs (server_id, kind, subject, due_at, attempts, first_tried_at)
SELECT server_id, 'duel result', duel_id, announce_at, 1, announce_at - 900
FROM duels WHERE announce_at IS NOT NULL;

-- A duel that had not lapsed when the bot last ran can still be won at its deadline.
INSERT INTO jobs (server_id, kind, subject, due_at)
SELECT server_id, 'duel deadline', duel_id, lapses_at FROM duels
WHERE status = 'active' AND lapses_at > (SELECT beat_at FROM heartbeat);

-- What stopped a server's last post, and whether `setup` still owes its channel today's.
CREATE TABLE post_states (
    server_id        BIGINT PRIMARY KEY REFERENCES servers,
    problem          TEXT,
    is_setup_pending BOOLEAN NOT NULL DEFAULT FALSE
);

INSERT INTO post_states (server_id, problem, is_setup_pending)
SELECT server_id, CASE
        WHEN post_problem LIKE 'I am no longer%' THEN 'not in server'
        WHEN post_problem LIKE 'The channel has been deleted%' THEN 'channel deleted'
        WHEN post_problem LIKE 'I need View Channel%' THEN 'cannot view'
        WHEN post_problem LIKE 'I need Send Messages%' THEN 'cannot send'
        WHEN post_problem LIKE 'Discord refused%' THEN 'forbidden'
        ELSE 'not taken'
    END, post_failures > 0
FROM servers WHERE post_problem IS NOT NULL;

-- deadline is when a game that is no daily closes, if it does. is_voided follows its result's.
-- trail has the undos and hints at each rung, which format 1 did not keep.
CREATE TABLE new_games (
    game_id      INTEGER PRIMARY KEY AUTOINCREMENT,
    puzzle_id    BIGINT NOT NULL REFERENCES puzzles,
    user_id      BIGINT NOT NULL,
    mode         TEXT NOT NULL
        CHECK (mode IN ('daily', 'archive', 'practice', 'duel', 'world', 'challenge', 'hunt')),
    status       TEXT NOT NULL DEFAULT 'playing' CHECK (status IN ('playing', 'solved', 'gave up')),
    version      INTEGER NOT NULL DEFAULT 0,
    is_shared    BOOLEAN NOT NULL DEFAULT FALSE,
    opened_at    BIGINT NOT NULL DEFAULT 0,
    opened_in    BIGINT NOT NULL DEFAULT 0,
    opened_order INTEGER NOT NULL DEFAULT 0,
    deadline     BIGINT,
    is_voided    BOOLEAN NOT NULL DEFAULT FALSE,
    trail        TEXT,
    has_clues    BOOLEAN NOT NULL DEFAULT FALSE
);
-- Old buttons carry the IDs of deleted games, so the counter must not go back.
INSERT INTO sqlite_sequence SELECT 'new_games', seq FROM sqlite_sequence WHERE name = 'games';
INSERT INTO new_games (game_id, puzzle_id, user_id, mode, status, version, is_shared, opened_at,
    opened_in, opened_order)
SELECT * FROM games;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
-- Only the archive and a hunt can be played again.
CREATE UNIQUE INDEX one_game_each ON games (puzzle_id, user_id, mode)
    WHERE mode NOT IN ('archive', 'hunt') OR status = 'playing';
CREATE INDEX games_by_puzzle ON games (puzzle_id, user_id);
CREATE INDEX games_by_user ON games (user_id, opened_order);

CREATE INDEX days_by_start ON days (starts_at);
CREATE INDEX practice_by_age ON games (opened_at) WHERE mode = 'practice';
CREATE INDEX games_by_place ON games (opened_in) WHERE mode <> 'daily';

UPDATE games SET deadline = (SELECT lapses_at FROM duels WHERE duels.puzzle_id = games.puzzle_id)
WHERE puzzle_id IN (SELECT puzzle_id FROM duels);

UPDATE games SET is_voided = TRUE WHERE mode = 'daily' AND (puzzle_id, user_id) IN (
    SELECT puzzle_id, user_id FROM results JOIN days USING (server_id, number) WHERE is_voided);

-- The three tables that held a schedule are rebuilt without it.
CREATE TABLE new_servers (
    server_id  BIGINT PRIMARY KEY,
    timezone   TEXT NOT NULL,
    hour       INTEGER NOT NULL CHECK (hour BETWEEN 0 AND 23),
    length     INTEGER NOT NULL,
    prefix     TEXT,
    channel_id BIGINT,
    role_id    BIGINT,
    posting    BOOLEAN NOT NULL,
    left_at    BIGINT, -- When the bot was found to have been removed.
    results    TEXT NOT NULL DEFAULT 'off', -- Where Shares go.
    results_channel_id BIGINT,
    publishes  BOOLEAN NOT NULL DEFAULT FALSE,
    is_role_open BOOLEAN NOT NULL DEFAULT FALSE, -- Members may join the role to ping.
    language   TEXT NOT NULL DEFAULT 'en'
);
INSERT INTO new_servers
    (server_id, timezone, hour, length, prefix, channel_id, role_id, posting, left_at)
SELECT server_id, timezone, hour, length, prefix, channel_id, role_id, posting, left_at
FROM servers;
DROP TABLE servers;
ALTER TABLE new_servers RENAME TO servers;

CREATE TABLE new_posts (
    server_id  BIGINT NOT NULL,
    number     INTEGER NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT NOT NULL,
    PRIMARY KEY (server_id, number, channel_id),
    FOREIGN KEY (server_id, number) REFERENCES days
);
INSERT INTO new_posts SELECT server_id, number, channel_id, message_id FROM posts;
DROP TABLE posts;
ALTER TABLE new_posts RENAME TO posts;

-- A duel that is pending or active at lapses_at has lapsed. User 0 has erased their data.
CREATE TABLE new_duels (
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
    winner_id     BIGINT
);
-- Old buttons carry the IDs of deleted duels, so the counter must not go back.
INSERT INTO sqlite_sequence SELECT 'new_duels', seq FROM sqlite_sequence WHERE name = 'duels';
INSERT INTO new_duels
SELECT duel_id, server_id, channel_id, challenger_id, opponent_id, status, challenged_at,
    lapses_at, puzzle_id, winner_id
FROM duels;
DROP TABLE duels;
ALTER TABLE new_duels RENAME TO duels;
CREATE INDEX duels_by_challenger ON duels (challenger_id, lapses_at);
CREATE INDEX duels_by_server ON duels (server_id, lapses_at);
CREATE INDEX duels_by_opponent ON duels (opponent_id, lapses_at);

-- A link to the web board, or a sign-in to the Activity. A server or a channel of 0 is none.
CREATE TABLE web_sessions (
    token      TEXT PRIMARY KEY,
    user_id    BIGINT NOT NULL,
    name       TEXT NOT NULL,
    server_id  BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    has_daily  BOOLEAN NOT NULL,
    expires_at BIGINT NOT NULL,
    language   TEXT -- NULL where the player's own is not one of the bot's.
);
CREATE INDEX web_sessions_by_user ON web_sessions (user_id, expires_at);
CREATE INDEX web_sessions_by_end ON web_sessions (expires_at);

-- The game that a player pressed Play for, which the Activity opens.
CREATE TABLE web_launches (
    user_id    BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    game_id    BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, channel_id)
);

-- Those who have been shown the web board's lesson.
CREATE TABLE web_visitors (user_id BIGINT PRIMARY KEY);

CREATE INDEX games_by_recency ON games (puzzle_id, mode, opened_at);

-- It is new with each upload, so that no process takes an earlier list in its cache for this one.
ALTER TABLE word_lists ADD COLUMN list_key TEXT NOT NULL DEFAULT '';

-- Each shard has its own heartbeat and outages. Shard 0 of 1 has every server.
CREATE TABLE new_heartbeat (
    beat_at     BIGINT NOT NULL,
    shard_count INTEGER NOT NULL DEFAULT 1,
    shard       INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (shard_count, shard)
);
INSERT INTO new_heartbeat (beat_at) SELECT beat_at FROM heartbeat;
DROP TABLE heartbeat;
ALTER TABLE new_heartbeat RENAME TO heartbeat;

CREATE TABLE new_outages (
    began_at    BIGINT NOT NULL,
    ended_at    BIGINT NOT NULL,
    shard_count INTEGER NOT NULL DEFAULT 1,
    shard       INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (began_at, shard_count, shard)
);
INSERT INTO new_outages (began_at, ended_at) SELECT began_at, ended_at FROM outages;
DROP TABLE outages;
ALTER TABLE new_outages RENAME TO outages;

ALTER TABLE puzzles ADD COLUMN difficulty TEXT;

-- Format 1 kept no undos, so its solves have no stars.
ALTER TABLE results ADD COLUMN stars INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN stars INTEGER NOT NULL DEFAULT 0;
DROP INDEX totals_by_points;
CREATE INDEX totals_by_points ON totals (server_id, period, points DESC, stars DESC, user_id);

-- The world daily. Its number counts days in UTC.
CREATE TABLE world_days (
    number    BIGINT NOT NULL,
    language  TEXT NOT NULL,
    puzzle_id BIGINT NOT NULL UNIQUE REFERENCES puzzles,
    PRIMARY KEY (number, language)
);

-- How many finished it so many steps over par, where -1 is giving up.
-- Each count is split into slots, so that finishers seldom wait for one another.
CREATE TABLE world_tally (
    puzzle_id BIGINT NOT NULL REFERENCES puzzles,
    over_par  INTEGER NOT NULL,
    slot      INTEGER NOT NULL,
    players   INTEGER NOT NULL,
    PRIMARY KEY (puzzle_id, over_par, slot)
);

-- author_id becomes NULL when they erase their data. message_id is NULL until it is posted.
CREATE TABLE challenges (
    challenge_id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id    BIGINT NOT NULL REFERENCES servers,
    channel_id   BIGINT NOT NULL,
    message_id   BIGINT,
    author_id    BIGINT,
    puzzle_id    BIGINT NOT NULL UNIQUE REFERENCES puzzles,
    closes_at    BIGINT NOT NULL,
    is_own_pair  BOOLEAN NOT NULL
);
CREATE INDEX challenges_by_server ON challenges (server_id, closes_at);
CREATE INDEX challenges_by_author ON challenges (author_id);
CREATE INDEX challenges_by_end ON challenges (closes_at);

-- closes_at is the deadline of a puzzle that is no server's daily.
ALTER TABLE played_marks ADD COLUMN closes_at BIGINT;

-- An action on a range of puzzles goes from number to last_number.
ALTER TABLE admin_actions ADD COLUMN last_number INTEGER;
ALTER TABLE days ADD COLUMN title TEXT NOT NULL DEFAULT '';

-- Members who are kept off a server's standings. A ban outlasts the erasure of their data.
CREATE TABLE bans (
    server_id BIGINT NOT NULL REFERENCES servers,
    user_id   BIGINT NOT NULL,
    PRIMARY KEY (server_id, user_id)
);
CREATE INDEX bans_by_user ON bans (user_id);

-- Shares that are waiting to be sent elsewhere, or that are collected in a day's one message.
-- channel_id is where Share was pressed, if the player may post there.
CREATE TABLE shares (
    game_id      BIGINT PRIMARY KEY,
    server_id    BIGINT NOT NULL REFERENCES servers,
    user_id      BIGINT NOT NULL,
    name         TEXT NOT NULL,
    number       INTEGER NOT NULL,
    channel_id   BIGINT,
    points       INTEGER NOT NULL,
    strip        TEXT NOT NULL,
    is_collected BOOLEAN NOT NULL,
    shared_at    BIGINT NOT NULL
);
CREATE INDEX shares_by_day ON shares (server_id, number);
CREATE INDEX shares_by_user ON shares (user_id);
CREATE INDEX shares_by_age ON shares (shared_at);

CREATE TABLE share_messages (
    server_id  BIGINT NOT NULL REFERENCES servers,
    number     INTEGER NOT NULL,
    channel_id BIGINT NOT NULL,
    message_id BIGINT NOT NULL,
    sent_at    BIGINT NOT NULL,
    latest_at  BIGINT NOT NULL, -- When the latest Share that it shows was pressed.
    PRIMARY KEY (server_id, number)
);
CREATE INDEX share_messages_by_age ON share_messages (sent_at);

-- days is the length of a streak, or 0.
CREATE TABLE rewards (
    server_id BIGINT NOT NULL REFERENCES servers,
    feat      TEXT NOT NULL,
    days      INTEGER NOT NULL,
    role_id   BIGINT NOT NULL,
    PRIMARY KEY (server_id, feat, days)
);

-- Those who have earned a role. forget_at is set by an erasure, while the role is taken back.
CREATE TABLE reward_holders (
    server_id BIGINT NOT NULL REFERENCES servers,
    user_id   BIGINT NOT NULL,
    role_id   BIGINT NOT NULL,
    state     TEXT NOT NULL,
    forget_at BIGINT,
    PRIMARY KEY (server_id, user_id, role_id)
);
CREATE INDEX reward_holders_by_user ON reward_holders (user_id);
CREATE INDEX reward_holders_to_forget ON reward_holders (forget_at) WHERE forget_at IS NOT NULL;

-- A server of 0 stands for the world daily.
CREATE TABLE reminders (
    user_id   BIGINT PRIMARY KEY,
    server_id BIGINT NOT NULL,
    hour      INTEGER NOT NULL,
    timezone  TEXT NOT NULL,
    set_at    BIGINT NOT NULL,
    due_at    BIGINT NOT NULL,
    language  TEXT NOT NULL
);
CREATE INDEX reminders_by_server ON reminders (server_id);

-- The pairs that admins have chosen for dates to come.
CREATE TABLE planned_dailies (
    server_id  BIGINT NOT NULL REFERENCES servers,
    date       TEXT NOT NULL,
    start_word TEXT NOT NULL,
    end_word   TEXT NOT NULL,
    title      TEXT NOT NULL,
    PRIMARY KEY (server_id, date)
);

ALTER TABLE word_lists ADD COLUMN word_language TEXT NOT NULL DEFAULT 'en';
ALTER TABLE puzzles ADD COLUMN word_language TEXT NOT NULL DEFAULT 'en';
