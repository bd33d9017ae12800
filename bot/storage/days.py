"""Each server's days, and the puzzles published on them."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import date

from bot.core.calendar import GRACE, Day
from bot.core.game import Daily
from bot.db.session import Row, Session
from bot.engine.fairness import Pair
from bot.engine.puzzles import Puzzle
from bot.engine.snapshot import Snapshot
from bot.storage import puzzles
from bot.storage.conditions import IN_GUARDED_SERVER


def day_from(row: Row) -> Day:
    return Day(row["number"], date.fromisoformat(row["date"]), row["starts_at"], row["ends_at"])


def daily_from(row: Row) -> Daily:
    puzzle = puzzles.puzzle_from(row)
    return Daily(row["server_id"], day_from(row), row["puzzle_id"], puzzle, row["word_set"])


def latest(db: Session, server_id: int) -> Day | None:
    row = db.row(
        "SELECT * FROM days WHERE server_id = :server_id ORDER BY number DESC LIMIT 1",
        server_id=server_id,
    )
    return day_from(row) if row else None


def save(db: Session, server_id: int, days: Iterable[Day]) -> None:
    """Of a day that is already stored, only the end can move."""
    db.run_each(
        """INSERT INTO days (server_id, number, date, starts_at, ends_at)
           VALUES (:server_id, :number, :date, :starts_at, :ends_at)
           ON CONFLICT (server_id, number) DO UPDATE SET ends_at = :ends_at""",
        [{**asdict(day), "date": day.date.isoformat(), "server_id": server_id} for day in days],
    )


def excuse(db: Session, server_id: int, number: int) -> None:
    db.run(
        "UPDATE days SET excused = TRUE WHERE server_id = :server_id AND number = :number",
        server_id=server_id,
        number=number,
    )


def daily(db: Session, server_id: int, number: int) -> Daily | None:
    row = db.row(
        """SELECT * FROM days JOIN puzzles USING (puzzle_id)
           WHERE server_id = :server_id AND number = :number""",
        server_id=server_id,
        number=number,
    )
    return daily_from(row) if row else None


def current_daily(db: Session, server_id: int, now: int) -> Daily | None:
    """None until today's has been drawn."""
    row = db.row(
        """SELECT * FROM days JOIN puzzles USING (puzzle_id)
           WHERE server_id = :server_id AND ends_at > :now ORDER BY ends_at DESC LIMIT 1""",
        server_id=server_id,
        now=now,
    )
    return daily_from(row) if row else None


def publish(db: Session, server_id: int, day: Day, puzzle: Puzzle, words: Snapshot) -> Daily:
    puzzle_id = puzzles.store(db, puzzle, words, server_id)
    was_free = db.row(
        """UPDATE days SET puzzle_id = :puzzle_id
           WHERE server_id = :server_id AND number = :number AND puzzle_id IS NULL RETURNING 1""",
        puzzle_id=puzzle_id,
        server_id=server_id,
        number=day.number,
    )
    if not was_free:
        raise RuntimeError(f"Day {day.number} of server {server_id} has a puzzle already")
    return Daily(server_id, day, puzzle_id, puzzle, words.digest)


def used_pairs(db: Session, server_id: int) -> list[Pair]:
    """Oldest first."""
    rows = db.rows(
        """SELECT start_word, end_word FROM days JOIN puzzles USING (puzzle_id)
           WHERE server_id = :server_id ORDER BY number""",
        server_id=server_id,
    )
    return [(min(row), max(row)) for row in rows]


def last_published(db: Session, server_id: int, up_to: int) -> int | None:
    number: int | None = db.value(
        """SELECT MAX(number) FROM days
           WHERE server_id = :server_id AND number <= :up_to AND puzzle_id IS NOT NULL""",
        server_id=server_id,
        up_to=up_to,
    )
    return number


def open_dailies(
    db: Session, server_id: int | None, user_id: int, seen_since: int, now: int
) -> list[tuple[Daily, bool]]:
    """Those of one server and of the user's own, each with whether the user has finished it."""
    rows = db.rows(
        f"""SELECT days.*, ladder, word_set, results.number IS NOT NULL OR EXISTS (
                   SELECT 1 FROM played_marks
                   WHERE played_marks.puzzle_id = days.puzzle_id AND user_id = :user_id
               ) AS finished
           FROM days JOIN puzzles USING (puzzle_id)
           LEFT JOIN results ON results.server_id = days.server_id
               AND results.number = days.number AND results.user_id = :user_id
           WHERE ends_at > :ended_since AND {IN_GUARDED_SERVER}
           ORDER BY ends_at DESC""",
        server_id=server_id,
        user_id=user_id,
        seen_since=seen_since,
        ended_since=now - GRACE,
    )
    return [(daily_from(row), bool(row["finished"])) for row in rows]
