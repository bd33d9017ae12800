"""The daily posts that were made, and how each server's last attempt went."""

from datetime import date
from typing import NamedTuple

from bot.db.session import Session
from bot.features.servers.store.players import IN_OWN_SERVER
from bot.runtime import jobs
from bot.runtime.delivery import Problem
from bot.runtime.jobs import JobKind
from bot.runtime.stored_data import StoredData, deleting_from

SEND_POST = JobKind("daily post")
# The subject of these three is the message's ID.
EDIT_POST = JobKind("post edit")
PING_ROLE = JobKind("post ping", is_urgent=True)
PUBLISH_POST = JobKind("post publishing", is_urgent=True)


class PostedMessage(NamedTuple):
    server_id: int
    number: int
    channel_id: int
    message_id: int


class PostState(NamedTuple):
    """The last post's problem. `is_setup_pending` means that `setup` asked for another post."""

    problem: Problem | None = None
    is_setup_pending: bool = False


def messages(db: Session, server_id: int, number: int) -> dict[int, PostedMessage]:
    """A day's posts, by channel."""
    rows = db.rows(
        """SELECT server_id, number, channel_id, message_id FROM posts
           WHERE server_id = :server_id AND number = :number""",
        server_id=server_id,
        number=number,
    )
    return {row["channel_id"]: PostedMessage(*row) for row in rows}


def message_by_id(db: Session, server_id: int, message_id: int) -> PostedMessage | None:
    row = db.row(
        """SELECT server_id, number, channel_id, message_id FROM posts
           WHERE server_id = :server_id AND message_id = :message_id""",
        server_id=server_id,
        message_id=message_id,
    )
    return PostedMessage(*row) if row else None


def record(db: Session, message: PostedMessage) -> None:
    db.run(
        """INSERT INTO posts (server_id, number, channel_id, message_id)
           VALUES (:server_id, :number, :channel_id, :message_id)""",
        **message._asdict(),
    )


def forget(db: Session, message: PostedMessage) -> None:
    db.run(
        """DELETE FROM posts
           WHERE server_id = :server_id AND number = :number AND message_id = :message_id""",
        **message._asdict(),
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


def first_posted_after(db: Session, server_id: int, day: date) -> int | None:
    """The number of the first puzzle that was posted on a later date."""
    number: int | None = db.value(
        """SELECT MIN(number) FROM posts JOIN days USING (server_id, number)
           WHERE server_id = :server_id AND date > :date""",
        server_id=server_id,
        date=day.isoformat(),
    )
    return number


def last_posted(db: Session, server_id: int) -> int | None:
    number: int | None = db.value(
        "SELECT MAX(number) FROM posts WHERE server_id = :id", id=server_id
    )
    return number


def schedule_edit(db: Session, server_id: int, number: int, at: int) -> None:
    """Schedules an edit of each of a day's posts, no later than `at`."""
    for message in messages(db, server_id, number).values():
        jobs.schedule(db, EDIT_POST, server_id, message.message_id, at=at)


def state(db: Session, server_id: int) -> PostState:
    row = db.row("SELECT * FROM post_states WHERE server_id = :id", id=server_id)
    if row is None:
        return PostState()
    problem = Problem(row["problem"]) if row["problem"] else None
    return PostState(problem, bool(row["is_setup_pending"]))


def save_state(db: Session, server_id: int, state: PostState) -> None:
    db.run(
        """INSERT INTO post_states (server_id, problem, is_setup_pending)
           VALUES (:server_id, :problem, :is_setup_pending)
           ON CONFLICT (server_id) DO UPDATE
           SET problem = :problem, is_setup_pending = :is_setup_pending""",
        server_id=server_id,
        **state._asdict(),
    )


def _erase_user(db: Session, user_id: int, now: int) -> None:
    """Schedules edits of the posts whose count or recap may still show the user."""
    rows = db.rows(
        f"""SELECT server_id, message_id FROM posts WHERE {IN_OWN_SERVER}
            AND number >= (SELECT MAX(number) - 1 FROM days WHERE server_id = posts.server_id)""",
        user_id=user_id,
    )
    for server_id, message_id in rows:
        jobs.schedule(db, EDIT_POST, server_id, message_id, at=now)


_TABLES = ("posts", "post_states")
STORED_DATA = StoredData(_TABLES, erase_user=_erase_user, erase_server=deleting_from(*_TABLES))
