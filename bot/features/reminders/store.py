"""Reminders, and this feature's part in exporting and deleting data."""

from bot.db.session import Session
from bot.features.play.rules.modes import DAILY
from bot.features.reminders.rules import WORLD, Reminder
from bot.features.world.rules import WORLD_DAILY
from bot.runtime import jobs
from bot.runtime.jobs import JobKind
from bot.runtime.stored_data import StoredData, deleting_from

# The subject of each is the player's ID. The second has no server to wait for.
REMIND = JobKind("reminder")
REMIND_OF_WORLD = JobKind("world reminder", needs_discord=False)


def load(db: Session, user_id: int) -> Reminder | None:
    sql = f"SELECT {', '.join(Reminder._fields)} FROM reminders WHERE user_id = :id"
    return Reminder(*row) if (row := db.row(sql, id=user_id)) else None


def save(db: Session, reminder: Reminder) -> None:
    remove(db, reminder.user_id)
    db.run(
        """INSERT INTO reminders (user_id, server_id, hour, timezone, set_at, due_at, language)
           VALUES (:user_id, :server_id, :hour, :timezone, :set_at, :due_at, :language)""",
        **reminder._asdict(),
    )
    server_id = reminder.server_id
    jobs.schedule(db, _kind(server_id), server_id, reminder.user_id, at=reminder.due_at)


def postpone(db: Session, user_id: int, due_at: int) -> None:
    db.run("UPDATE reminders SET due_at = :at WHERE user_id = :id", id=user_id, at=due_at)


def remove(db: Session, user_id: int) -> Reminder | None:
    """Returns the reminder, if there was one."""
    if reminder := load(db, user_id):
        db.run("DELETE FROM reminders WHERE user_id = :id", id=user_id)
        jobs.cancel(db, _kind(reminder.server_id), reminder.server_id, user_id)
    return reminder


def last_played(db: Session, reminder: Reminder) -> int:
    """When the player last opened the daily that they are reminded of."""
    opened_at = db.value(
        """SELECT MAX(opened_at) FROM games JOIN puzzles USING (puzzle_id)
           WHERE user_id = :user_id AND mode = :mode
               AND COALESCE(drawn_for, 0) = :server_id""",
        user_id=reminder.user_id,
        server_id=reminder.server_id,
        mode=WORLD_DAILY if reminder.server_id == WORLD else DAILY,
    )
    return int(opened_at or 0)


def _kind(server_id: int) -> JobKind:
    return REMIND_OF_WORLD if server_id == WORLD else REMIND


def _erase_user(db: Session, user_id: int, now: int) -> None:
    remove(db, user_id)


STORED_DATA = StoredData(
    tables=("reminders",),
    exports={
        "reminder": """SELECT NULLIF(server_id, 0) AS server_id, hour, timezone, language, set_at,
                              due_at FROM reminders WHERE user_id = :user_id"""
    },
    erase_user=_erase_user,
    erase_server=deleting_from("reminders"),
)
