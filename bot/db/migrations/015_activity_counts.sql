-- How often something happened in a server in the hour from hour_at, with no names or IDs.
CREATE TABLE activity_counts (
    server_id BIGINT NOT NULL REFERENCES servers,
    kind      TEXT NOT NULL,
    hour_at   BIGINT NOT NULL,
    times     INTEGER NOT NULL,
    PRIMARY KEY (server_id, kind, hour_at)
);
CREATE INDEX activity_counts_by_age ON activity_counts (hour_at);
