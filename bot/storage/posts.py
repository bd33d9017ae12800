"""The daily posts that were made, and when each server's next one is due."""

from datetime import date
from typing import NamedTuple

from bot.core.calendar import Day
from bot.db.session import Session


class PostedMessage(NamedTuple):
    server_id: int
    number: int
    channel_id: int
    message_id: int


def due_servers(db: Session, now: int) -> list[int]:
    return db.column(
        """SELECT server_id FROM servers
           WHERE next_post_at <= :now AND posting AND channel_id IS NOT NULL""",
        now=now,
    )


def messages(db: Session, server_id: int, number: int) -> dict[int, PostedMessage]:
    """A day's posts, by channel."""
    rows = db.rows(
        """SELECT server_id, number, channel_id, message_id FROM posts
           WHERE server_id = :server_id AND number = :number""",
        server_id=server_id,
        number=number,
    )
    return {row["channel_id"]: PostedMessage(*row) for row in rows}


def forget(db: Session, message: PostedMessage) -> None:
    db.run(
        """DELETE FROM posts
           WHERE server_id = :server_id AND number = :number AND message_id = :message_id""",
        **message._asdict(),
    )


def record(db: Session, message: PostedMessage, refresh_at: int | None) -> None:
    db.run(
        """INSERT INTO posts (server_id, number, channel_id, message_id, refresh_at)
           VALUES (:server_id, :number, :channel_id, :message_id, :refresh_at)""",
        **message._asdict(),
        refresh_at=refresh_at,
    )


def is_first_since(db: Session, server_id: int, number: int, since: date) -> bool:
    """Whether no day before `number` has been posted since that date."""
    return not db.row(
        """SELECT 1 FROM days JOIN posts USING (server_id, number)
           WHERE server_id = :server_id AND number < :number AND date >= :since LIMIT 1""",
        server_id=server_id,
        number=number,
        since=since.isoformat(),
    )


def refresh_by(db: Session, server_id: int, number: int, at: int) -> None:
    """Has a day's posts edited no later than `at`."""
    db.run(
        """UPDATE posts SET refresh_at = :at WHERE server_id = :server_id AND number = :number
               AND (refresh_at IS NULL OR refresh_at > :at)""",
        server_id=server_id,
        number=number,
        at=at,
    )


def refresh_showing(db: Session, server_id: int, day: Day, now: int) -> None:
    """Has the posts edited that a day's results bear on: its own, the next with its recap, the
    one that crowns its month, and the latest with the server's streak.
    """
    crowning, latest = db.column(
        """SELECT MIN(number) FROM posts JOIN days USING (server_id, number)
           WHERE server_id = :server_id AND date > :end_of_month
           UNION ALL SELECT MAX(number) FROM posts WHERE server_id = :server_id""",
        server_id=server_id,
        end_of_month=f"{day.date:%Y-%m}-31",
    )
    for number in {day.number, day.number + 1, crowning, latest} - {None}:
        refresh_by(db, server_id, number, now)


def claim_stale(db: Session, now: int, retry_at: int) -> list[PostedMessage]:
    """The posts that are due an edit. They come due again at `retry_at` unless released."""
    rows = db.rows(
        """UPDATE posts SET refresh_at = :retry_at WHERE refresh_at <= :now
           RETURNING server_id, number, channel_id, message_id""",
        now=now,
        retry_at=retry_at,
    )
    return [PostedMessage(*row) for row in rows]


def release(db: Session, message: PostedMessage, retry_at: int) -> None:
    """Ends a claim, but keeps an edit that was asked for since."""
    db.run(
        """UPDATE posts SET refresh_at = NULL WHERE server_id = :server_id AND number = :number
               AND channel_id = :channel_id AND refresh_at = :retry_at""",
        **message._asdict(),
        retry_at=retry_at,
    )


def plan_next(
    db: Session, server_id: int, at: int, problem: str | None = None, failures: int = 0
) -> None:
    db.run(
        """UPDATE servers SET next_post_at = :at, post_problem = :problem, post_failures = :failures
           WHERE server_id = :server_id""",
        server_id=server_id,
        at=at,
        problem=problem,
        failures=failures,
    )


def begin_sending(db: Session, server_id: int, now: int) -> tuple[int, bool]:
    """When the sending began, and whether an earlier attempt may have got through.

    It always writes, so nothing is sent while the database could not record it.
    """
    [(since, attempts)] = db.rows(
        """UPDATE servers SET sending_since = COALESCE(sending_since, :now),
               send_attempts = send_attempts + 1
           WHERE server_id = :server_id RETURNING sending_since, send_attempts""",
        server_id=server_id,
        now=now,
    )
    return since, attempts > 1


def end_sending(db: Session, server_id: int) -> None:
    db.run(
        "UPDATE servers SET sending_since = NULL, send_attempts = 0 WHERE server_id = :server_id",
        server_id=server_id,
    )


def last_attempt(db: Session, server_id: int) -> tuple[str | None, int]:
    """What went wrong with it, if anything, and how many attempts in a row have failed."""
    row = db.row(
        "SELECT post_problem, post_failures FROM servers WHERE server_id = :server_id",
        server_id=server_id,
    )
    return (row["post_problem"], row["post_failures"]) if row else (None, 0)
