"""The `jobs` table: work that is to happen later, written in the transaction that causes it."""

from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

from bot.db.session import Session
from bot.runtime.clock import HOUR, MINUTE
from bot.runtime.stored_data import StoredData, deleting_from
from bot.shards import Shards

URGENT_JOB = "urgent job"
FIRST_RETRY_AFTER = MINUTE
LONGEST_WAIT_TO_RETRY = HOUR
STORED_DATA = StoredData(tables=("jobs",), erase_server=deleting_from("jobs"))

_KEY = "server_id = :server_id AND kind = :kind AND subject = :subject"


class JobKind(NamedTuple):
    """`name` is stored. An urgent job starts on the second, and ahead of any that are waiting."""

    name: str
    is_urgent: bool = False
    needs_discord: bool = True


class JobKey(NamedTuple):
    server_id: int
    kind: str
    subject: int


@dataclass(frozen=True, slots=True)
class Job:
    """A claimed job. `attempts` includes this one, and `first_tried_at` is the same for them all.

    `was_interrupted` is set if an attempt never reported back, as after a kill.
    """

    key: JobKey
    attempts: int
    failures: int
    first_tried_at: int
    was_interrupted: bool

    @property
    def is_retry(self) -> bool:
        """Whether an earlier attempt may have done some of the work."""
        return self.attempts > 1

    @property
    def back_off(self) -> int:
        """The seconds to wait if this attempt fails."""
        return min(FIRST_RETRY_AFTER << self.failures, LONGEST_WAIT_TO_RETRY)


@dataclass(eq=False)
class RetryError(Exception):
    """Raised by a job that knows how long to wait before its next attempt."""

    seconds: int


def schedule(db: Session, kind: JobKind, server_id: int, subject: int = 0, *, at: int) -> None:
    """Schedules the job for no later than `at`. If it is running now, it runs again afterwards."""
    has_changed = db.row(
        """INSERT INTO jobs (server_id, kind, subject, due_at)
           VALUES (:server_id, :kind, :subject, :at)
           ON CONFLICT (server_id, kind, subject) DO UPDATE SET
               due_at = CASE WHEN jobs.leased_by IS NULL THEN :at ELSE jobs.due_at END,
               again_at = CASE WHEN jobs.leased_by IS NOT NULL THEN :at END, failures = 0
           WHERE CASE WHEN jobs.leased_by IS NULL THEN :at < jobs.due_at
                      ELSE jobs.again_at IS NULL OR :at < jobs.again_at END
           RETURNING 1""",
        **JobKey(server_id, kind.name, subject)._asdict(),
        at=at,
    )
    if kind.is_urgent and has_changed:
        db.notify(URGENT_JOB, server_id)


def cancel(db: Session, kind: JobKind, server_id: int, subject: int = 0) -> None:
    db.run(f"DELETE FROM jobs WHERE {_KEY}", **JobKey(server_id, kind.name, subject)._asdict())


def forget_repeat(db: Session, key: JobKey) -> None:
    """For a running job that is about to do all that has been asked of it so far."""
    db.run(f"UPDATE jobs SET again_at = NULL WHERE {_KEY}", **key._asdict())


def progress(db: Session, key: JobKey) -> int:
    """Returns the checkpoint that a batched job last saved, or 0."""
    return int(db.value(f"SELECT progress FROM jobs WHERE {_KEY}", **key._asdict()) or 0)


def set_progress(db: Session, key: JobKey, progress: int) -> None:
    db.run(f"UPDATE jobs SET progress = :progress WHERE {_KEY}", **key._asdict(), progress=progress)


def due(db: Session, shards: Shards, runner: str, now: int) -> list[JobKey]:
    """The shards' jobs to run, oldest first.

    One process at a time has a shard, so a job leased to another runner was left unfinished.
    """
    rows = db.rows(
        f"""SELECT server_id, kind, subject, due_at FROM jobs
           WHERE due_at <= :now AND {shards.condition}
           UNION SELECT server_id, kind, subject, 0 FROM jobs
           WHERE leased_by IS NOT NULL AND leased_by <> :runner AND {shards.condition}
           ORDER BY due_at""",
        runner=runner,
        now=now,
    )
    return [JobKey(row["server_id"], row["kind"], row["subject"]) for row in rows]


def next_due(db: Session, shards: Shards, kinds: Container[str], now: int) -> int | None:
    """When the next of the shards' jobs of these kinds is due, if that is within two minutes."""
    rows = db.rows(
        f"""SELECT kind, MIN(due_at) FROM jobs
            WHERE due_at > :now AND due_at <= :until AND {shards.condition} GROUP BY kind""",
        now=now,
        until=now + 2 * MINUTE,
    )
    return min((due_at for kind, due_at in rows if kind in kinds), default=None)


def claim(db: Session, key: JobKey, runner: str, now: int, seconds: int) -> Job | None:
    """Leases the job for `seconds`, if it is still due."""
    row = db.row(
        f"""UPDATE jobs SET leased_by = :runner, due_at = :now + :seconds, again_at = NULL,
                attempts = attempts + 1, first_tried_at = COALESCE(first_tried_at, :now),
                was_interrupted = was_interrupted OR leased_by IS NOT NULL
            WHERE {_KEY} AND (due_at <= :now OR leased_by <> :runner)
            RETURNING attempts, failures, first_tried_at, was_interrupted""",
        **key._asdict(),
        runner=runner,
        now=now,
        seconds=seconds,
    )
    if row is None:
        return None
    return Job(key, **{**row, "was_interrupted": bool(row["was_interrupted"])})


def finish(db: Session, key: JobKey, runner: str, next_at: int | None) -> None:
    """Deletes a job that has succeeded, and stores it afresh if it is to run again."""
    done = db.row(
        f"DELETE FROM jobs WHERE {_KEY} AND leased_by = :runner RETURNING again_at",
        **key._asdict(),
        runner=runner,
    )
    if done and (times := [at for at in (done["again_at"], next_at) if at is not None]):
        schedule(db, JobKind(key.kind), key.server_id, key.subject, at=min(times))


def postpone(db: Session, key: JobKey, runner: str, retry_at: int) -> None:
    """Ends the lease of a job that has failed."""
    db.run(
        f"""UPDATE jobs SET leased_by = NULL, again_at = NULL, failures = failures + 1,
                due_at = CASE WHEN again_at < :retry_at THEN again_at ELSE :retry_at END
            WHERE {_KEY} AND leased_by = :runner""",
        **key._asdict(),
        runner=runner,
        retry_at=retry_at,
    )
