"""Each server's days."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import date

from bot.db.session import Row, Session
from bot.features.servers.rules.calendar import Day


def day_from(row: Row) -> Day:
    return Day(row["number"], date.fromisoformat(row["date"]), row["starts_at"], row["ends_at"])


def latest(db: Session, server_id: int) -> Day | None:
    row = db.row(
        "SELECT * FROM days WHERE server_id = :server_id ORDER BY number DESC LIMIT 1",
        server_id=server_id,
    )
    return day_from(row) if row else None


def numbered(db: Session, server_id: int, number: int) -> Day | None:
    sql = "SELECT * FROM days WHERE server_id = :server_id AND number = :number"
    row = db.row(sql, server_id=server_id, number=number)
    return day_from(row) if row else None


def save(db: Session, server_id: int, days: Iterable[Day]) -> None:
    """Stores the days. For a day that is already stored, only its end is updated."""
    db.run_each(
        """INSERT INTO days (server_id, number, date, starts_at, ends_at)
           VALUES (:server_id, :number, :date, :starts_at, :ends_at)
           ON CONFLICT (server_id, number) DO UPDATE SET ends_at = :ends_at""",
        [{**asdict(day), "date": day.date.isoformat(), "server_id": server_id} for day in days],
    )


def is_excused(db: Session, server_id: int, number: int) -> bool:
    sql = "SELECT excused FROM days WHERE server_id = :server_id AND number = :number"
    return bool(db.value(sql, server_id=server_id, number=number))


def set_excused(db: Session, server_id: int, number: int, is_excused: bool) -> None:
    db.run(
        "UPDATE days SET excused = :is_excused WHERE server_id = :server_id AND number = :number",
        server_id=server_id,
        number=number,
        is_excused=is_excused,
    )
