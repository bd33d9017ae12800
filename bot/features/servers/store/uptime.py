"""When each shard was down."""

from collections import defaultdict

from bot.db.session import Session
from bot.features.servers.rules.calendar import Day, is_lost_to_outages
from bot.features.servers.store.days import day_from
from bot.runtime.clock import MINUTE
from bot.shards import Shards, shard_in_sql

# The bot writes a heartbeat every minute while it is connected.
LONGEST_SILENCE = 5 * MINUTE

_OF_SERVER = f"shard = {shard_in_sql(':server_id', 'shard_count')}"
_SILENCES = f"""
    SELECT began_at, ended_at FROM outages WHERE {_OF_SERVER}
    UNION ALL SELECT beat_at, :now
    FROM (SELECT MAX(beat_at) AS beat_at FROM heartbeat WHERE {_OF_SERVER}) AS last_beat
    WHERE beat_at < :now - :silence"""
# Heartbeats from an earlier shard count covered the same servers.
_LAST_BEAT = "SELECT MAX(beat_at) FROM heartbeat WHERE shard_count <> :count OR shard = :shard"
_RECORD_OUTAGE = """
    INSERT INTO outages (began_at, ended_at, shard_count, shard)
    VALUES (:beat_at, :now, :count, :shard) ON CONFLICT DO NOTHING"""
_RECORD_BEAT = """
    INSERT INTO heartbeat (beat_at, shard_count, shard) VALUES (:now, :count, :shard)
    ON CONFLICT (shard_count, shard) DO UPDATE SET beat_at = :now WHERE heartbeat.beat_at < :now"""


def beat(db: Session, shards: Shards, now: int) -> bool:
    """Records that the shards are up, and an outage for each whose last beat was too long ago.

    Returns whether it recorded an outage.
    """
    was_down = False
    for shard in shards.ids:
        key = {"count": shards.count, "shard": shard, "now": now}
        beat_at = db.value(_LAST_BEAT, count=shards.count, shard=shard)
        if beat_at is not None and beat_at < now - LONGEST_SILENCE:
            db.run(_RECORD_OUTAGE, **key, beat_at=beat_at)
            was_down = True
        db.run(_RECORD_BEAT, **key)
    return was_down


def excused_numbers(db: Session, server_id: int, now: int) -> set[int]:
    """Returns the days that break no streak: those marked as excused, or lost to outages.

    An outage counts even before a heartbeat has ended it.
    """
    outages: dict[Day, list[tuple[int, int]]] = defaultdict(list)
    rows = db.rows(
        f"""SELECT days.*, began_at, ended_at FROM ({_SILENCES}) AS silences
            JOIN days ON ends_at > began_at AND starts_at < ended_at
            WHERE server_id = :server_id
            UNION ALL SELECT *, 0, 0 FROM days WHERE server_id = :server_id AND excused""",
        server_id=server_id,
        now=now,
        silence=LONGEST_SILENCE,
    )
    for row in rows:
        outages[day_from(row)].append((row["began_at"], row["ended_at"]))
    lost = {day.number for day, spans in outages.items() if is_lost_to_outages(day, spans)}
    return lost | {row["number"] for row in rows if row["excused"]}


def outages_of(db: Session, server_id: int, now: int) -> list[tuple[int, int]]:
    """When the server's shard was down, counting an outage that no heartbeat has ended yet."""
    rows = db.rows(_SILENCES, server_id=server_id, now=now, silence=LONGEST_SILENCE)
    return [(began_at, ended_at) for began_at, ended_at in rows]
