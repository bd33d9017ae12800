"""The plans for dates to come. They name nobody: the admins' log says who made each."""

from datetime import date

from bot.db.session import Session
from bot.features.play.rules.drawing import Plan
from bot.runtime.stored_data import StoredData, deleting_from

STORED_DATA = StoredData(("planned_dailies",), erase_server=deleting_from("planned_dailies"))

_KEY = "server_id = :server_id AND date = :date"


def plan_for(db: Session, server_id: int, day: date) -> Plan | None:
    sql = f"SELECT start_word, end_word, title FROM planned_dailies WHERE {_KEY}"
    row = db.row(sql, server_id=server_id, date=day.isoformat())
    return Plan(*row) if row else None


def plans_from(db: Session, server_id: int, day: date) -> list[tuple[date, Plan]]:
    rows = db.rows(
        """SELECT date, start_word, end_word, title FROM planned_dailies
           WHERE server_id = :server_id AND date >= :date ORDER BY date""",
        server_id=server_id,
        date=day.isoformat(),
    )
    return [(date.fromisoformat(when), Plan(*plan)) for when, *plan in rows]


def add(db: Session, server_id: int, day: date, plan: Plan) -> None:
    sql = "INSERT INTO planned_dailies VALUES (:server_id, :date, :start, :end, :title)"
    db.run(sql, server_id=server_id, date=day.isoformat(), **plan._asdict())


def remove(db: Session, server_id: int, day: date) -> bool:
    sql = f"DELETE FROM planned_dailies WHERE {_KEY} RETURNING 1"
    return bool(db.rows(sql, server_id=server_id, date=day.isoformat()))


def remove_before(db: Session, server_id: int, day: date) -> list[str]:
    """Returns the dates that were removed."""
    sql = "DELETE FROM planned_dailies WHERE server_id = :server_id AND date < :date RETURNING date"
    return sorted(db.column(sql, server_id=server_id, date=day.isoformat()))
