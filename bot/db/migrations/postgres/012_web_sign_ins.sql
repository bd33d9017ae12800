-- A token is now this key with a signature, which is made with a secret that is not stored.
ALTER TABLE web_sessions RENAME COLUMN token TO session_key;
-- The browser that uses the session. Signing out of it ends them all.
ALTER TABLE web_sessions ADD COLUMN browser_key TEXT;

-- A browser that stays signed in. `server_id` is where it last played, or 0.
CREATE TABLE web_browsers (
    browser_key TEXT PRIMARY KEY,
    user_id     BIGINT NOT NULL,
    name        TEXT NOT NULL,
    server_id   BIGINT NOT NULL,
    language    TEXT,
    expires_at  BIGINT NOT NULL
);
CREATE INDEX web_browsers_by_user ON web_browsers (user_id, expires_at);
CREATE INDEX web_browsers_by_end ON web_browsers (expires_at);

-- What Discord last said of a person in a server. `name` is NULL if they have left it.
-- `channel_id` is where their Share goes, or 0.
CREATE TABLE web_members (
    user_id    BIGINT NOT NULL,
    server_id  BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    name       TEXT,
    checked_at BIGINT NOT NULL,
    PRIMARY KEY (user_id, server_id)
);
CREATE INDEX web_members_by_server ON web_members (server_id);
CREATE INDEX web_members_by_age ON web_members (checked_at);
