"""The Shares that are waiting to be posted, or are listed in a day's one message."""

from collections.abc import Iterator

from bot.db.session import Session
from bot.features.servers.store.bans import BANNED
from bot.features.shares.rules import Digest, MessageAddress, Share
from bot.runtime import jobs
from bot.runtime.clock import DAY
from bot.runtime.jobs import JobKind
from bot.runtime.stored_data import StoredData, deleting_from

SEND_SHARE = JobKind("share", is_urgent=True)  # Its subject is the game's ID.
SHOW_DIGEST = JobKind("share digest", is_urgent=True)  # Its subject is the day's number.
KEPT_FOR = 7 * DAY

_FIELDS = ", ".join(f"shares.{name}" for name in Share._fields)


def add(db: Session, share: Share) -> None:
    values = ", ".join(f":{name}" for name in Share._fields)
    db.run(f"INSERT INTO shares ({', '.join(Share._fields)}) VALUES ({values})", **share._asdict())


def load(db: Session, game_id: int) -> Share | None:
    row = db.row(f"SELECT {_FIELDS} FROM shares WHERE game_id = :id", id=game_id)
    return Share(*row) if row else None


def remove(db: Session, game_id: int) -> None:
    db.run("DELETE FROM shares WHERE game_id = :id", id=game_id)


def collected(db: Session, server_id: int, number: int) -> list[Share]:
    rows = db.rows(
        f"""SELECT {_FIELDS} FROM shares JOIN games USING (game_id)
            WHERE server_id = :server_id AND number = :number AND is_collected AND NOT is_voided
                AND shares.user_id NOT IN {BANNED}
            ORDER BY points DESC, shared_at, game_id""",
        server_id=server_id,
        number=number,
    )
    return [Share(*row) for row in rows]


def digest_message(db: Session, server_id: int, number: int) -> tuple[MessageAddress | None, int]:
    """Returns where the day's one message is, and the time of the latest Share in it."""
    row = db.row(
        """SELECT channel_id, message_id, latest_at FROM share_messages
           WHERE server_id = :server_id AND number = :number""",
        server_id=server_id,
        number=number,
    )
    return (MessageAddress(row[0], row[1]), row[2]) if row else (None, 0)


def record_digest(db: Session, digest: Digest, sent: MessageAddress, now: int) -> None:
    db.run(
        """INSERT INTO share_messages
           VALUES (:server_id, :number, :channel_id, :message_id, :now, :latest_at)
           ON CONFLICT (server_id, number) DO UPDATE
           SET channel_id = :channel_id, message_id = :message_id, latest_at = :latest_at""",
        server_id=digest.destination.settings.server_id,
        number=digest.number,
        now=now,
        latest_at=digest.latest_at,
        **sent._asdict(),
    )


def refresh_digests(db: Session, server_id: int, now: int) -> None:
    for number in db.column(
        "SELECT number FROM share_messages WHERE server_id = :id", id=server_id
    ):
        jobs.schedule(db, SHOW_DIGEST, server_id, number, at=now)


def _erase_user(db: Session, user_id: int, now: int) -> None:
    sql = "DELETE FROM shares WHERE user_id = :id RETURNING server_id"
    for server_id in set(db.column(sql, id=user_id)):
        refresh_digests(db, server_id, now)


def _delete_expired(db: Session, now: int) -> Iterator[None]:
    # A message is forgotten a day before its rows, so that no edit can show only some of them.
    while db.delete_some("share_messages", "sent_at < :at", at=now - KEPT_FOR + DAY):
        yield
    while db.delete_some("shares", "shared_at < :at", at=now - KEPT_FOR):
        yield


_TABLES = ("shares", "share_messages")
STORED_DATA = StoredData(
    tables=_TABLES,
    exports={
        "shares": """SELECT game_id, server_id, channel_id, name, strip, shared_at FROM shares
                     WHERE user_id = :user_id"""
    },
    servers_of_user="SELECT server_id FROM shares WHERE user_id = :user_id",
    erase_user=_erase_user,
    erase_server=deleting_from(*_TABLES),
    delete_expired=_delete_expired,
)
