"""Deleting games and puzzles, a few rows at a time."""

from collections.abc import Iterator, Sequence

from bot.db.session import Session
from bot.features.play.rules.game import MOST_PRACTICE_GAMES
from bot.runtime.stored_data import run_to_the_end

GAMES_PER_STEP = 20


def delete_games(db: Session, game_ids: Sequence[int]) -> None:
    for table in ("moves", "hints", "games"):
        sql = f"DELETE FROM {table} WHERE game_id = :id"
        db.run_each(sql, [{"id": game_id} for game_id in game_ids])


def delete_games_of(db: Session, puzzle_id: int) -> Iterator[None]:
    """Deletes a puzzle's games a few at a time. It does not yield after the last of them."""
    some_games = "SELECT game_id FROM games WHERE puzzle_id = :id LIMIT :most"
    while True:
        game_ids = db.column(some_games, id=puzzle_id, most=GAMES_PER_STEP)
        delete_games(db, game_ids)
        if len(game_ids) < GAMES_PER_STEP:
            return
        yield


def delete_puzzle(db: Session, puzzle_id: int) -> Iterator[None]:
    """Deletes a puzzle with its games, and its words unless another puzzle has them."""
    yield from delete_games_of(db, puzzle_id)
    db.run("DELETE FROM played_marks WHERE puzzle_id = :id", id=puzzle_id)
    db.run("UPDATE days SET puzzle_id = NULL WHERE puzzle_id = :id", id=puzzle_id)
    sql = "DELETE FROM puzzles WHERE puzzle_id = :id RETURNING word_set, rulings"
    db.run_each(
        """DELETE FROM word_sets WHERE digest = :digest
               AND NOT EXISTS (SELECT 1 FROM puzzles WHERE word_set = :digest)
               AND NOT EXISTS (SELECT 1 FROM puzzles WHERE rulings = :digest)""",
        [{"digest": digest} for digest in db.row(sql, id=puzzle_id) or () if digest],
    )
    yield


def erase_games(db: Session, puzzle_id: int, user_id: int, is_puzzle_kept: bool) -> None:
    """Deletes a player's games of a puzzle. Unless it is kept, it goes with its last game."""
    own = "SELECT game_id FROM games WHERE puzzle_id = :puzzle_id AND user_id = :user_id"
    delete_games(db, db.column(own, puzzle_id=puzzle_id, user_id=user_id))
    any_game = "SELECT 1 FROM games WHERE puzzle_id = :id LIMIT 1"
    if not (is_puzzle_kept or db.row(any_game, id=puzzle_id)):
        run_to_the_end(delete_puzzle(db, puzzle_id))


def drop_oldest_practice(db: Session, user_id: int) -> None:
    """Makes room for a new practice game. It drops two at most, so an excess shrinks in time."""
    for puzzle_id, server_id in db.rows(
        """SELECT puzzle_id, drawn_for FROM (
               SELECT puzzle_id FROM games WHERE user_id = :user_id AND mode = 'practice'
               ORDER BY opened_order DESC LIMIT 2 OFFSET :kept) AS oldest
           JOIN puzzles USING (puzzle_id)""",
        user_id=user_id,
        kept=MOST_PRACTICE_GAMES - 1,
    ):
        db.lock([server_id or user_id])
        run_to_the_end(delete_puzzle(db, puzzle_id))
