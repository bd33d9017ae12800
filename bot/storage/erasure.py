"""Deleting a person, or a server."""

from bot.core.calendar import GRACE
from bot.core.duel import ERASED
from bot.db.session import Session
from bot.storage.conditions import IN_OWN_DUEL, IN_OWN_SERVER

_OWN_GAMES = "game_id IN (SELECT game_id FROM games WHERE user_id = :user_id)"
_USER_STEPS = (
    """INSERT INTO played_marks (puzzle_id, user_id)
       SELECT puzzle_id, user_id FROM games JOIN days USING (puzzle_id)
       WHERE user_id = :user_id AND mode = 'daily' AND version > 0 AND ends_at > :now - :grace""",
    # The posts whose count or recap may still show them.
    f"""UPDATE posts SET refresh_at = :now WHERE {IN_OWN_SERVER}
        AND number >= (SELECT MAX(number) - 1 FROM days WHERE days.server_id = posts.server_id)""",
    f"DELETE FROM moves WHERE {_OWN_GAMES}",
    f"DELETE FROM hints WHERE {_OWN_GAMES}",
    "DELETE FROM games WHERE user_id = :user_id",
    f"DELETE FROM totals WHERE {IN_OWN_SERVER} AND user_id = :user_id",
    f"DELETE FROM results WHERE {IN_OWN_SERVER} AND user_id = :user_id",
    "DELETE FROM players WHERE user_id = :user_id",
    f"""UPDATE duels SET announce_at = NULL,
            status = CASE status WHEN 'pending' THEN 'withdrawn' ELSE status END,
            lapses_at = CASE WHEN status = 'active' AND lapses_at > :now
                             THEN :now ELSE lapses_at END,
            challenger_id = CASE challenger_id WHEN :user_id THEN :erased ELSE challenger_id END,
            opponent_id = CASE opponent_id WHEN :user_id THEN :erased ELSE opponent_id END,
            winner_id = CASE winner_id WHEN :user_id THEN :erased ELSE winner_id END
        WHERE {IN_OWN_DUEL}""",
    "DELETE FROM duels WHERE challenger_id = :erased AND opponent_id = :erased",
    """UPDATE admin_actions
       SET admin_id = NULLIF(admin_id, :user_id), user_id = NULLIF(user_id, :user_id)
       WHERE :user_id IN (admin_id, user_id)""",
)
_ITS_PUZZLES = "puzzle_id IN (SELECT puzzle_id FROM puzzles WHERE drawn_for = :server_id)"
_ITS_GAMES = f"game_id IN (SELECT game_id FROM games WHERE {_ITS_PUZZLES})"
_SERVER_STEPS = (
    *(f"DELETE FROM {table} WHERE {_ITS_GAMES}" for table in ("moves", "hints")),
    *(f"DELETE FROM {table} WHERE {_ITS_PUZZLES}" for table in ("games", "played_marks")),
    *(
        f"DELETE FROM {table} WHERE server_id = :server_id"
        for table in (
            *("totals", "results", "players", "duels", "posts", "days", "admin_actions"),
            *("rulings", "word_list_parts", "word_lists", "servers"),
        )
    ),
    "DELETE FROM puzzles WHERE drawn_for = :server_id",
)
_UNUSED_WORD_SETS = """DELETE FROM word_sets
                       WHERE NOT EXISTS (SELECT 1 FROM puzzles WHERE word_set = digest)"""


def erase_user(db: Session, user_id: int, now: int) -> None:
    played = db.column("SELECT puzzle_id FROM games WHERE user_id = :id", id=user_id)
    for sql in _USER_STEPS:
        db.run(sql, user_id=user_id, now=now, grace=GRACE, erased=ERASED)
    db.run_each(
        """DELETE FROM puzzles WHERE puzzle_id = :id
               AND NOT EXISTS (SELECT 1 FROM days WHERE puzzle_id = :id)
               AND NOT EXISTS (SELECT 1 FROM duels WHERE puzzle_id = :id)""",
        [{"id": puzzle_id} for puzzle_id in played],
    )
    db.run(_UNUSED_WORD_SETS)


def erase_server(db: Session, server_id: int) -> None:
    for sql in (*_SERVER_STEPS, _UNUSED_WORD_SETS):
        db.run(sql, server_id=server_id)


def drop_closed_marks(db: Session, now: int) -> bool:
    """Whether there were any."""
    return bool(
        db.rows(
            """DELETE FROM played_marks WHERE :now - :grace >= (
                   SELECT ends_at FROM days WHERE days.puzzle_id = played_marks.puzzle_id)
               RETURNING puzzle_id""",
            now=now,
            grace=GRACE,
        )
    )
