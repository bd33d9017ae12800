-- A player has a row once they have finished a rated game.
CREATE TABLE ratings (
    user_id BIGINT PRIMARY KEY,
    rating  INTEGER NOT NULL,
    losses  INTEGER NOT NULL
);

-- The practice games that are rated. `rating` is the player's after the finish, and NULL until then.
CREATE TABLE rated_games (
    game_id       BIGINT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    user_id       BIGINT NOT NULL,
    puzzle_rating INTEGER NOT NULL,
    rating        INTEGER,
    rating_change INTEGER
);
CREATE INDEX rated_games_by_user ON rated_games (user_id, rating);
