"""A player's part in each of a server's days."""

from datetime import date

from bot.db.session import Session
from bot.features.play.rules.modes import ARCHIVE
from bot.features.scores.rules.history import PastDay, outcome_of


def first_date(db: Session, server_id: int) -> date | None:
    sql = """SELECT date FROM days WHERE server_id = :server_id AND puzzle_id IS NOT NULL
             ORDER BY number LIMIT 1"""
    found = db.value(sql, server_id=server_id)
    return date.fromisoformat(found) if found else None


def days_between(
    db: Session, server_id: int, user_id: int, first: date, last: date
) -> list[PastDay]:
    rows = db.rows(
        """SELECT days.number, date, results.user_id IS NOT NULL, steps, par,
               EXISTS (SELECT 1 FROM games
                       WHERE games.puzzle_id = days.puzzle_id AND games.user_id = :user_id
                           AND mode = :archive AND status = 'solved')
           FROM days JOIN puzzles USING (puzzle_id)
               LEFT JOIN results ON results.server_id = days.server_id AND NOT results.is_voided
                   AND results.user_id = :user_id AND results.number = days.number
           WHERE days.server_id = :server_id AND date BETWEEN :first AND :last""",
        server_id=server_id,
        user_id=user_id,
        archive=ARCHIVE,
        first=first.isoformat(),
        last=last.isoformat(),
    )
    return [
        PastDay(number, date.fromisoformat(day), outcome_of(*result))
        for number, day, *result in rows
    ]
