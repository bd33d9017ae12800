"""This feature's part in exporting and deleting data."""

from bot.db.session import Session
from bot.features.servers.rules.calendar import GRACE
from bot.runtime.stored_data import StoredData

_OWN_GAMES = "game_id IN (SELECT game_id FROM games WHERE user_id = :user_id)"
_ITS_PUZZLES = "puzzle_id IN (SELECT puzzle_id FROM puzzles WHERE drawn_for = :server_id)"
_ITS_GAMES = f"game_id IN (SELECT game_id FROM games WHERE {_ITS_PUZZLES})"
_UNUSED_WORD_SETS = """DELETE FROM word_sets
                       WHERE NOT EXISTS (SELECT 1 FROM puzzles WHERE word_set = digest)"""


def _erase_user(db: Session, user_id: int, now: int) -> None:
    # A mark stays for each open daily that they have begun, so that there is no second try.
    db.run(
        """INSERT INTO played_marks (puzzle_id, user_id)
           SELECT puzzle_id, user_id FROM games JOIN days USING (puzzle_id)
           WHERE user_id = :user_id AND mode = 'daily' AND version > 0 AND ends_at > :since""",
        user_id=user_id,
        since=now - GRACE,
    )
    db.run(f"DELETE FROM moves WHERE {_OWN_GAMES}", user_id=user_id)
    db.run(f"DELETE FROM hints WHERE {_OWN_GAMES}", user_id=user_id)
    played = db.column("DELETE FROM games WHERE user_id = :id RETURNING puzzle_id", id=user_id)
    db.run_each(
        """DELETE FROM puzzles WHERE puzzle_id = :id
               AND NOT EXISTS (SELECT 1 FROM days WHERE puzzle_id = :id)
               AND NOT EXISTS (SELECT 1 FROM games WHERE puzzle_id = :id)""",
        [{"id": puzzle_id} for puzzle_id in played],
    )
    db.run(_UNUSED_WORD_SETS)


def _erase_server(db: Session, server_id: int) -> None:
    for sql in [
        f"DELETE FROM moves WHERE {_ITS_GAMES}",
        f"DELETE FROM hints WHERE {_ITS_GAMES}",
        f"DELETE FROM games WHERE {_ITS_PUZZLES}",
        f"DELETE FROM played_marks WHERE {_ITS_PUZZLES}",
        "UPDATE days SET puzzle_id = NULL WHERE server_id = :server_id",
        "DELETE FROM puzzles WHERE drawn_for = :server_id",
        _UNUSED_WORD_SETS,
    ]:
        db.run(sql, server_id=server_id)


def _delete_closed_marks(db: Session, now: int) -> bool:
    deleted = db.rows(
        """DELETE FROM played_marks WHERE :ended_by >= (
               SELECT ends_at FROM days WHERE days.puzzle_id = played_marks.puzzle_id)
           RETURNING puzzle_id""",
        ended_by=now - GRACE,
    )
    return bool(deleted)


STORED_DATA = StoredData(
    tables=("word_sets", "puzzles", "games", "moves", "hints", "played_marks"),
    exports={
        "games": """SELECT game_id, mode, drawn_for AS server_id, number, start_word, end_word, par,
                           status, is_shared, NULLIF(opened_at, 0) AS opened_at,
                           NULLIF(opened_in, 0) AS opened_in_server_id
                    FROM games JOIN puzzles USING (puzzle_id) LEFT JOIN days USING (puzzle_id)
                    WHERE user_id = :user_id ORDER BY game_id""",
        "moves": """SELECT game_id, step, word FROM games JOIN moves USING (game_id)
                    WHERE user_id = :user_id ORDER BY game_id, step""",
        # The player has not paid for the next word until stage 2.
        "hints": """SELECT game_id, word, stage, CASE stage WHEN 2 THEN next_word END AS next_word
                    FROM games JOIN hints USING (game_id) WHERE user_id = :user_id""",
        "played_marks": """SELECT server_id, number FROM played_marks JOIN days USING (puzzle_id)
                           WHERE user_id = :user_id""",
    },
    erase_user=_erase_user,
    erase_server=_erase_server,
    delete_expired=_delete_closed_marks,
)
