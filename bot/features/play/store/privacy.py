"""This feature's part in exporting and deleting data."""

from collections.abc import Iterator

from bot.db.session import Session
from bot.features.play.rules.modes import PRACTICE
from bot.features.play.store.deletion import (
    GAMES_PER_STEP,
    delete_games,
    delete_puzzle,
    erase_games,
)
from bot.features.play.store.games import owner_of
from bot.features.servers.rules.calendar import GRACE
from bot.runtime.clock import DAY
from bot.runtime.stored_data import StoredData

PRACTICE_KEPT_FOR = 30 * DAY


def _erase_history(db: Session, user_id: int, now: int) -> Iterator[None]:
    """Deletes the games that count for nothing, of which a player can have any number."""
    while game := db.row(
        """SELECT game_id, puzzle_id, mode FROM games
           WHERE user_id = :user_id AND (is_replayable OR mode = 'practice')
           ORDER BY opened_order LIMIT 1""",
        user_id=user_id,
    ):
        db.lock([owner_of(game["game_id"], db)])
        if game["mode"] == PRACTICE:
            yield from delete_puzzle(db, game["puzzle_id"])
        else:
            delete_games(db, [game["game_id"]])
            yield


def _erase_user(db: Session, user_id: int, now: int) -> None:
    # A mark stays for each open puzzle with standings, so that there is no second try.
    db.run(
        """INSERT INTO played_marks (puzzle_id, user_id)
           SELECT puzzle_id, user_id FROM games JOIN days USING (puzzle_id)
           WHERE user_id = :user_id AND is_ranked AND version > 0 AND ends_at > :since""",
        user_id=user_id,
        since=now - GRACE,
    )
    db.run(
        """INSERT INTO played_marks (puzzle_id, user_id, closes_at)
           SELECT puzzle_id, user_id, deadline FROM games WHERE user_id = :user_id
               AND NOT is_replayable AND version > 0 AND deadline > :now""",
        user_id=user_id,
        now=now,
    )
    played = "SELECT DISTINCT puzzle_id, mode FROM games WHERE user_id = :id"
    for puzzle_id, mode in db.rows(played, id=user_id):
        erase_games(db, puzzle_id, user_id, is_puzzle_kept=mode != PRACTICE)


def _erase_server(db: Session, server_id: int) -> Iterator[None]:
    next_puzzle = "SELECT puzzle_id FROM puzzles WHERE drawn_for = :server_id LIMIT 1"
    while puzzle_id := db.value(next_puzzle, server_id=server_id):
        yield from delete_puzzle(db, puzzle_id)
    # A game that is not the server's own may have been opened there.
    while db.rows(
        """UPDATE games SET opened_in = 0, opened_order = 0 WHERE game_id IN (
               SELECT game_id FROM games WHERE opened_in = :server_id AND NOT is_ranked
               LIMIT :most)
           RETURNING game_id""",
        server_id=server_id,
        most=GAMES_PER_STEP,
    ):
        yield


def _delete_expired(db: Session, now: int) -> Iterator[None]:
    if db.rows(
        """DELETE FROM played_marks WHERE closes_at <= :now OR :ended_by >= (
               SELECT ends_at FROM days WHERE days.puzzle_id = played_marks.puzzle_id)
           RETURNING puzzle_id""",
        now=now,
        ended_by=now - GRACE,
    ):
        yield
    expired = """SELECT game_id, puzzle_id FROM games
                 WHERE NOT is_ranked AND mode = 'practice' AND opened_at < :at"""
    while game := db.row(f"{expired} LIMIT 1", at=now - PRACTICE_KEPT_FOR):
        db.lock([owner_of(game["game_id"], db)])
        # Its player may have come back to it before that.
        if db.row(f"{expired} AND game_id = :id", at=now - PRACTICE_KEPT_FOR, id=game["game_id"]):
            yield from delete_puzzle(db, game["puzzle_id"])


STORED_DATA = StoredData(
    tables=("word_sets", "puzzles", "games", "moves", "hints", "played_marks"),
    exports={
        "games": """SELECT game_id, mode, drawn_for AS server_id, number, start_word, end_word, par,
                           status, is_shared, has_clues, trail AS undos_and_hints_by_rung,
                           NULLIF(opened_at, 0) AS opened_at,
                           NULLIF(opened_in, 0) AS opened_in_server_id
                    FROM games JOIN puzzles USING (puzzle_id) LEFT JOIN days USING (puzzle_id)
                    WHERE user_id = :user_id ORDER BY game_id""",
        "moves": """SELECT game_id, step, word FROM games JOIN moves USING (game_id)
                    WHERE user_id = :user_id ORDER BY game_id, step""",
        # The player has not paid for the next word until stage 2.
        "hints": """SELECT game_id, word, stage, CASE stage WHEN 2 THEN next_word END AS next_word
                    FROM games JOIN hints USING (game_id) WHERE user_id = :user_id""",
        "played_marks": """SELECT server_id, number, closes_at
                           FROM played_marks LEFT JOIN days USING (puzzle_id)
                           WHERE user_id = :user_id""",
    },
    servers_of_user="""SELECT drawn_for FROM games JOIN puzzles USING (puzzle_id)
                       WHERE user_id = :user_id AND drawn_for IS NOT NULL""",
    erase_history=_erase_history,
    erase_user=_erase_user,
    erase_server=_erase_server,
    delete_expired=_delete_expired,
)
