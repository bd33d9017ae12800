"""Players' ratings, and which of their practice games are rated."""

from bot.db.session import Session
from bot.features.play.rules.game import Game
from bot.features.play.store import games
from bot.features.ratings.rules import RatedGame, Rating
from bot.runtime.stored_data import StoredData


def rating_of(db: Session, user_id: int) -> Rating:
    row = db.row("SELECT rating, losses FROM ratings WHERE user_id = :user_id", user_id=user_id)
    return Rating(*row) if row else Rating()


def locked_rating(db: Session, user_id: int) -> Rating:
    """Reads a rating by writing it, so that a finish in another server waits for this one."""
    [row] = db.rows(
        """INSERT INTO ratings (user_id, rating, losses) VALUES (:user_id, :value, :losses)
           ON CONFLICT (user_id) DO UPDATE SET rating = ratings.rating
           RETURNING rating, losses""",
        user_id=user_id,
        **Rating()._asdict(),
    )
    return Rating(*row)


def add_game(db: Session, game: Game, puzzle_rating: int) -> None:
    db.run(
        """INSERT INTO rated_games (game_id, user_id, puzzle_rating)
           VALUES (:game_id, :user_id, :puzzle_rating)""",
        game_id=game.id,
        user_id=game.user_id,
        puzzle_rating=puzzle_rating,
    )


def make_unrated(db: Session, game: Game) -> None:
    db.run("DELETE FROM rated_games WHERE game_id = :game_id", game_id=game.id)


def rated_game(db: Session, game_id: int) -> RatedGame | None:
    sql = "SELECT puzzle_rating, rating, rating_change FROM rated_games WHERE game_id = :game_id"
    row = db.row(sql, game_id=game_id)
    return RatedGame(*row) if row else None


def open_games(db: Session, user_id: int) -> list[Game]:
    """The player's unfinished rated games: at most one in each server, and one outside them."""
    sql = "SELECT game_id FROM rated_games WHERE user_id = :user_id AND rating IS NULL"
    return [game for each in db.column(sql, user_id=user_id) if (game := games.load(db, each))]


def save_result(db: Session, game: Game, before: Rating, after: Rating) -> None:
    db.run(
        "UPDATE ratings SET rating = :value, losses = :losses WHERE user_id = :user_id",
        user_id=game.user_id,
        **after._asdict(),
    )
    db.run(
        "UPDATE rated_games SET rating = :rating, rating_change = :change WHERE game_id = :game_id",
        game_id=game.id,
        rating=after.value,
        change=after.value - before.value,
    )


def _erase_user(db: Session, user_id: int, now: int) -> None:
    """A row of `rated_games` is deleted with its game."""
    db.run("DELETE FROM ratings WHERE user_id = :user_id", user_id=user_id)


STORED_DATA = StoredData(
    tables=("ratings", "rated_games"),
    exports={
        "rating": "SELECT rating, losses FROM ratings WHERE user_id = :user_id",
        "rated_games": """SELECT game_id, puzzle_rating, rating, rating_change FROM rated_games
                          WHERE user_id = :user_id ORDER BY game_id""",
    },
    erase_user=_erase_user,
)
