-- A row for each setting that is not at its default, so that a new setting needs no new column.
CREATE TABLE settings (
    server_id BIGINT NOT NULL REFERENCES servers,
    name      TEXT NOT NULL,
    value     TEXT NOT NULL,
    PRIMARY KEY (server_id, name)
);

INSERT INTO settings (server_id, name, value)
SELECT server_id, 'timezone', timezone FROM servers WHERE timezone <> 'UTC'
UNION ALL SELECT server_id, 'hour', CAST(hour AS TEXT) FROM servers WHERE hour <> 0
UNION ALL SELECT server_id, 'length', CAST(length AS TEXT) FROM servers WHERE length <> 4
UNION ALL SELECT server_id, 'language', language FROM servers WHERE language <> 'en'
UNION ALL SELECT server_id, 'prefix', prefix FROM servers WHERE prefix IS NOT NULL
UNION ALL SELECT server_id, 'posting', 'False' FROM servers WHERE NOT posting
UNION ALL SELECT server_id, 'publishes', 'True' FROM servers WHERE publishes
UNION ALL SELECT server_id, 'is_role_open', 'True' FROM servers WHERE is_role_open
UNION ALL SELECT server_id, 'results', results FROM servers WHERE results <> 'off'
UNION ALL SELECT server_id, 'channel_id', CAST(channel_id AS TEXT)
    FROM servers WHERE channel_id IS NOT NULL
UNION ALL SELECT server_id, 'role_id', CAST(role_id AS TEXT)
    FROM servers WHERE role_id IS NOT NULL
UNION ALL SELECT server_id, 'results_channel_id', CAST(results_channel_id AS TEXT)
    FROM servers WHERE results_channel_id IS NOT NULL;

CREATE TABLE new_servers (
    server_id BIGINT PRIMARY KEY,
    left_at   BIGINT -- When the bot was found to have been removed.
);
INSERT INTO new_servers SELECT server_id, left_at FROM servers;
DROP TABLE servers;
ALTER TABLE new_servers RENAME TO servers;
