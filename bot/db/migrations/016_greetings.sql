-- When the last release that had no greeting stopped, if one ever ran. Servers that had added the
-- bot by then get none. Its heartbeat was written once a minute.
CREATE TABLE greeting_cutoff (
    stopped_at BIGINT NOT NULL
);
INSERT INTO greeting_cutoff SELECT beat_at + 60 FROM heartbeat ORDER BY beat_at DESC LIMIT 1;
