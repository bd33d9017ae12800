-- A race goes through its phases, each until closes_at. puzzle_id is that of its latest round.
CREATE TABLE races (
    race_id        INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id      BIGINT NOT NULL REFERENCES servers,
    channel_id     BIGINT NOT NULL,
    message_id     BIGINT,
    starter_id     BIGINT,
    rounds         INTEGER NOT NULL,
    seconds        INTEGER NOT NULL,
    phase          TEXT NOT NULL,
    ending         TEXT,
    round          INTEGER NOT NULL DEFAULT 0,
    puzzle_id      BIGINT,
    began_at       BIGINT NOT NULL,
    closes_at      BIGINT NOT NULL,
    card_edited_at BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX one_race_in_a_channel ON races (channel_id) WHERE ending IS NULL;
CREATE INDEX races_by_server ON races (server_id, closes_at);
CREATE INDEX races_by_end ON races (closes_at);
CREATE INDEX races_by_starter ON races (starter_id);

CREATE TABLE race_rounds (
    race_id   BIGINT NOT NULL REFERENCES races,
    round     INTEGER NOT NULL,
    puzzle_id BIGINT NOT NULL UNIQUE REFERENCES puzzles,
    PRIMARY KEY (race_id, round)
);

-- seconds_left adds up the time that they had left at each solve. round_place counts solvers.
CREATE TABLE racers (
    race_id      BIGINT NOT NULL REFERENCES races,
    user_id      BIGINT NOT NULL,
    number       INTEGER NOT NULL, -- In order of joining.
    has_left     BOOLEAN NOT NULL DEFAULT FALSE,
    has_moved    BOOLEAN NOT NULL DEFAULT FALSE,
    points       INTEGER NOT NULL DEFAULT 0,
    seconds_left INTEGER NOT NULL DEFAULT 0,
    round_points INTEGER NOT NULL DEFAULT 0,
    round_place  INTEGER,
    PRIMARY KEY (race_id, user_id)
);
CREATE INDEX racers_by_user ON racers (user_id);

-- These outlast the races.
CREATE TABLE race_records (
    server_id BIGINT NOT NULL REFERENCES servers,
    user_id   BIGINT NOT NULL,
    played    INTEGER NOT NULL,
    won       INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id)
);
CREATE INDEX race_records_by_user ON race_records (user_id);
