"""The puzzle published on each of a server's days."""

from bot.db.session import Row, Session
from bot.engine.puzzles.pool import Puzzle
from bot.engine.snapshot import Snapshot
from bot.features.play.rules.game import Daily, Ladder
from bot.features.play.store import puzzles
from bot.features.servers.rules.calendar import GRACE, Day
from bot.features.servers.store.days import day_from


def daily_from(row: Row) -> Daily:
    puzzle, word_set = puzzles.puzzle_from(row), puzzles.word_set_from(row)
    return Daily(row["server_id"], day_from(row), row["puzzle_id"], puzzle, word_set, row["title"])


def daily(db: Session, server_id: int, number: int) -> Daily | None:
    row = db.row(
        """SELECT * FROM days JOIN puzzles USING (puzzle_id)
           WHERE server_id = :server_id AND number = :number""",
        server_id=server_id,
        number=number,
    )
    return daily_from(row) if row else None


def current_daily(db: Session, server_id: int, now: int) -> Daily | None:
    """Returns today's daily, or None if it has not been drawn yet."""
    row = db.row(
        """SELECT * FROM days JOIN puzzles USING (puzzle_id)
           WHERE server_id = :server_id AND ends_at > :now ORDER BY ends_at DESC LIMIT 1""",
        server_id=server_id,
        now=now,
    )
    return daily_from(row) if row else None


def publish(
    db: Session, server_id: int, day: Day, puzzle: Puzzle, words: Snapshot, title: str
) -> Daily:
    puzzle_id = puzzles.store_puzzle(db, puzzle, words, server_id)
    was_free = db.row(
        """UPDATE days SET puzzle_id = :puzzle_id, title = :title
           WHERE server_id = :server_id AND number = :number AND puzzle_id IS NULL RETURNING 1""",
        puzzle_id=puzzle_id,
        server_id=server_id,
        number=day.number,
        title=title,
    )
    if not was_free:
        raise RuntimeError(f"Day {day.number} of server {server_id} has a puzzle already")
    return Daily(server_id, day, puzzle_id, puzzle, words.digest, title)


def ladders(db: Session, server_id: int) -> list[Ladder]:
    """Returns the best ladder of each of the server's dailies, oldest first."""
    stored = db.column(
        """SELECT ladder FROM days JOIN puzzles USING (puzzle_id)
           WHERE server_id = :server_id ORDER BY number""",
        server_id=server_id,
    )
    return [tuple(ladder.split()) for ladder in stored]


def last_published(db: Session, server_id: int, up_to: int) -> int | None:
    number: int | None = db.value(
        """SELECT MAX(number) FROM days
           WHERE server_id = :server_id AND number <= :up_to AND puzzle_id IS NOT NULL""",
        server_id=server_id,
        up_to=up_to,
    )
    return number


def still_open(
    db: Session, server_id: int | None, user_id: int, seen_since: int, now: int
) -> list[Row]:
    """Returns the open dailies of this server, and of any the user played in since `seen_since`."""
    return db.rows(
        """SELECT days.*, start_word, end_word, ladder, difficulty, word_language, word_set, rulings
           FROM days JOIN puzzles USING (puzzle_id)
           WHERE ends_at > :ended_since AND server_id IN (
               SELECT server_id FROM players WHERE user_id = :user_id AND seen_at >= :seen_since
               UNION ALL SELECT :server_id)
           ORDER BY ends_at DESC""",
        server_id=server_id,
        user_id=user_id,
        seen_since=seen_since,
        ended_since=now - GRACE,
    )


def newest_missed(db: Session, server_id: int, user_id: int, now: int) -> int | None:
    """The number of the latest closed daily that the user has never finished."""
    number: int | None = db.value(
        """SELECT number FROM days
           WHERE server_id = :server_id AND puzzle_id IS NOT NULL AND ends_at <= :ended_by
               AND NOT EXISTS (SELECT 1 FROM games WHERE games.puzzle_id = days.puzzle_id
                               AND user_id = :user_id AND status <> 'playing')
           ORDER BY number DESC LIMIT 1""",
        server_id=server_id,
        user_id=user_id,
        ended_by=now - GRACE,
    )
    return number
