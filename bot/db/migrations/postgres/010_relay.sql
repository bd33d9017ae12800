-- A server's relay. `leg` has the words played on the way to the target, from the last one.
-- `news` has what the bot has yet to say, and `version` grows with every change.
CREATE TABLE relays (
    server_id      BIGINT PRIMARY KEY REFERENCES servers,
    channel_id     BIGINT NOT NULL,
    version        INTEGER NOT NULL,
    run            INTEGER NOT NULL,
    leg            TEXT NOT NULL,
    target         TEXT NOT NULL,
    word_language  TEXT NOT NULL,
    par            INTEGER NOT NULL,
    steps_left     INTEGER NOT NULL,
    words          INTEGER NOT NULL,
    targets        INTEGER NOT NULL,
    record         INTEGER NOT NULL,
    last_words     INTEGER NOT NULL,
    last_targets   INTEGER NOT NULL,
    last_player_id BIGINT,
    last_turn      BIGINT NOT NULL, -- Discord's ID of its message.
    last_turn_at   BIGINT NOT NULL,
    statement      BIGINT NOT NULL, -- Discord's ID of the bot's last message.
    news           TEXT NOT NULL
);
CREATE INDEX relays_by_last_player ON relays (last_player_id);

-- The latest words of this run and of the one before. Nobody played a run's first.
CREATE TABLE relay_steps (
    server_id BIGINT NOT NULL REFERENCES servers,
    run       INTEGER NOT NULL,
    number    INTEGER NOT NULL,
    word      TEXT NOT NULL,
    user_id   BIGINT,
    is_target BOOLEAN NOT NULL,
    PRIMARY KEY (server_id, run, number)
);
CREATE INDEX relay_steps_by_user ON relay_steps (user_id);

-- `rules_met` names the rules that the bot has explained to them.
CREATE TABLE relay_players (
    server_id BIGINT NOT NULL REFERENCES servers,
    user_id   BIGINT NOT NULL,
    words     INTEGER NOT NULL DEFAULT 0,
    targets   INTEGER NOT NULL DEFAULT 0,
    is_out    BOOLEAN NOT NULL DEFAULT FALSE,
    rules_met TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (server_id, user_id)
);
CREATE INDEX relay_players_by_user ON relay_players (user_id);
CREATE INDEX relay_players_by_words ON relay_players (server_id, words DESC, user_id);
CREATE INDEX relay_players_sitting_out ON relay_players (server_id) WHERE is_out;
