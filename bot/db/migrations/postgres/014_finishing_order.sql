-- A day's board lists those with the same points in the order in which they finished.
DROP INDEX results_by_day;
CREATE INDEX results_by_day ON results (server_id, number, points DESC, finished_at, user_id);
