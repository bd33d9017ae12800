"""When the bot was down."""

from collections import defaultdict

from bot.db.session import Session
from bot.features.servers.rules.calendar import Day, is_lost_to_outages
from bot.features.servers.store.days import day_from

# The bot beats every minute while it is connected.
LONGEST_SILENCE = 5 * 60


def beat(db: Session, now: int) -> None:
    """Records that the bot is up, and records an outage if the last beat was too long ago."""
    db.run(
        """INSERT INTO outages (began_at, ended_at)
           SELECT beat_at, :now FROM heartbeat WHERE beat_at < :now - :silence""",
        now=now,
        silence=LONGEST_SILENCE,
    )
    db.run(
        """INSERT INTO heartbeat (only_row, beat_at) VALUES (1, :now)
           ON CONFLICT (only_row) DO UPDATE SET beat_at = :now WHERE heartbeat.beat_at < :now""",
        now=now,
    )


def has_future(db: Session, now: int) -> bool:
    """Whether a heartbeat or the start of a day is stored for a time that is still to come."""
    sql = """SELECT 1 FROM heartbeat WHERE beat_at > :soon
             UNION ALL SELECT 1 FROM days WHERE starts_at > :soon LIMIT 1"""
    return db.row(sql, soon=now + LONGEST_SILENCE) is not None


def forget_the_future(db: Session, now: int) -> None:
    db.run("DELETE FROM outages WHERE began_at >= :now", now=now)
    db.run("UPDATE outages SET ended_at = :now WHERE ended_at > :now", now=now)
    db.run("UPDATE heartbeat SET beat_at = :now", now=now)
    db.run("UPDATE servers SET left_at = :now WHERE left_at > :now", now=now)


def forget_last_beat(db: Session) -> None:
    """Forgets the last beat, so that the gap before the next one does not count as an outage."""
    db.run("DELETE FROM heartbeat")


def excused_numbers(db: Session, server_id: int) -> set[int]:
    """Returns the days that break no streak: those marked as excused, or lost to outages."""
    outages: dict[Day, list[tuple[int, int]]] = defaultdict(list)
    rows = db.rows(
        """SELECT days.*, began_at, ended_at
           FROM outages JOIN days ON ends_at > began_at AND starts_at < ended_at
           WHERE server_id = :server_id
           UNION ALL SELECT *, 0, 0 FROM days WHERE server_id = :server_id AND excused""",
        server_id=server_id,
    )
    for row in rows:
        outages[day_from(row)].append((row["began_at"], row["ended_at"]))
    lost = {day.number for day, spans in outages.items() if is_lost_to_outages(day, spans)}
    return lost | {row["number"] for row in rows if row["excused"]}
