"""Challenges, and this feature's part in exporting and deleting data."""

from collections.abc import Iterator

from bot.db.session import Row, Session
from bot.features.challenges.rules import KEPT_FOR, OPEN_FOR, Challenge
from bot.features.play.store import games
from bot.features.play.store.deletion import delete_games_of, delete_puzzle
from bot.features.play.store.puzzles import puzzle_from
from bot.features.servers.rules.members import Player
from bot.runtime import jobs
from bot.runtime.jobs import JobKind
from bot.runtime.stored_data import StoredData, deleting_from

EDIT_CARD = JobKind("challenge edit")  # Its subject is the challenge's ID.

_SELECT = "SELECT * FROM challenges JOIN puzzles USING (puzzle_id)"


def _challenge_from(row: Row) -> Challenge:
    return Challenge(
        id=row["challenge_id"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        message_id=row["message_id"],
        author_id=row["author_id"],
        puzzle_id=row["puzzle_id"],
        puzzle=puzzle_from(row),
        closes_at=row["closes_at"],
        is_own_pair=bool(row["is_own_pair"]),
    )


def load(db: Session, challenge_id: int) -> Challenge | None:
    row = db.row(f"{_SELECT} WHERE challenge_id = :id", id=challenge_id)
    return _challenge_from(row) if row else None


def of_puzzle(db: Session, puzzle_id: int) -> Challenge | None:
    row = db.row(f"{_SELECT} WHERE puzzle_id = :id", id=puzzle_id)
    return _challenge_from(row) if row else None


def still_open(
    db: Session, server_id: int | None, user_id: int, seen_since: int, now: int
) -> list[Challenge]:
    """The open challenges of this server, and of any the user played in since `seen_since`."""
    rows = db.rows(
        f"""{_SELECT} WHERE closes_at > :now AND server_id IN (
                SELECT server_id FROM players WHERE user_id = :user_id AND seen_at >= :seen_since
                UNION ALL SELECT :server_id)""",
        server_id=server_id,
        user_id=user_id,
        seen_since=seen_since,
        now=now,
    )
    return [*map(_challenge_from, rows)]


def open_in(db: Session, server_id: int, now: int) -> list[Challenge]:
    rows = db.rows(f"{_SELECT} WHERE server_id = :id AND closes_at > :now", id=server_id, now=now)
    return [*map(_challenge_from, rows)]


def add(
    db: Session, author: Player, channel_id: int, puzzle_id: int, closes_at: int, is_own_pair: bool
) -> Challenge:
    db.run(
        """INSERT INTO challenges
               (server_id, channel_id, author_id, puzzle_id, closes_at, is_own_pair)
           VALUES (:server_id, :channel_id, :author_id, :puzzle_id, :closes_at, :is_own_pair)""",
        server_id=author.server_id,
        channel_id=channel_id,
        author_id=author.user_id,
        puzzle_id=puzzle_id,
        closes_at=closes_at,
        is_own_pair=is_own_pair,
    )
    challenge = of_puzzle(db, puzzle_id)
    assert challenge
    return challenge


def set_message(db: Session, challenge_id: int, message_id: int | None) -> None:
    sql = "UPDATE challenges SET message_id = :message_id WHERE challenge_id = :id"
    db.run(sql, id=challenge_id, message_id=message_id)


def close(db: Session, challenge: Challenge, now: int) -> None:
    sql = "UPDATE challenges SET closes_at = :now WHERE challenge_id = :id"
    db.run(sql, id=challenge.id, now=now)
    games.set_deadline(db, challenge.puzzle_id, now)


def names(db: Session, challenge: Challenge) -> dict[int, str]:
    """The names of its author and its players."""
    rows = db.rows(
        """SELECT user_id, name FROM players WHERE server_id = :server_id AND user_id IN (
               SELECT user_id FROM games WHERE puzzle_id = :puzzle_id UNION SELECT :author_id)""",
        server_id=challenge.server_id,
        puzzle_id=challenge.puzzle_id,
        author_id=challenge.author_id or 0,
    )
    return {row["user_id"]: row["name"] for row in rows}


def remove(db: Session, challenge: Challenge) -> Iterator[None]:
    yield from delete_games_of(db, challenge.puzzle_id)
    jobs.cancel(db, EDIT_CARD, challenge.server_id, challenge.id)
    db.run("DELETE FROM challenges WHERE challenge_id = :id", id=challenge.id)
    yield from delete_puzzle(db, challenge.puzzle_id)


def bring_challenges_back(db: Session, now: int) -> None:
    """Gives a day from now to each challenge that was timed by a clock that was ahead."""
    sql = "UPDATE challenges SET closes_at = :latest WHERE closes_at > :latest RETURNING puzzle_id"
    for puzzle_id in db.column(sql, latest=now + OPEN_FOR):
        games.set_deadline(db, puzzle_id, now + OPEN_FOR)


def _erase_user(db: Session, user_id: int, now: int) -> None:
    naming_them = db.rows(
        """SELECT server_id, challenge_id FROM challenges WHERE author_id = :id
           UNION SELECT server_id, challenge_id FROM games JOIN challenges USING (puzzle_id)
           WHERE user_id = :id""",
        id=user_id,
    )
    for server_id, challenge_id in naming_them:
        jobs.schedule(db, EDIT_CARD, server_id, challenge_id, at=now)
    db.run("UPDATE challenges SET author_id = NULL WHERE author_id = :id", id=user_id)


def _delete_expired(db: Session, now: int) -> Iterator[None]:
    while row := db.row(f"{_SELECT} WHERE closes_at < :at LIMIT 1", at=now - KEPT_FOR):
        db.lock([row["server_id"]])
        yield from remove(db, _challenge_from(row))


STORED_DATA = StoredData(
    tables=("challenges",),
    exports={
        "challenges": """SELECT server_id, channel_id, start_word, end_word, closes_at
                         FROM challenges JOIN puzzles USING (puzzle_id)
                         WHERE author_id = :user_id"""
    },
    erase_user=_erase_user,
    erase_server=deleting_from("challenges"),
    delete_expired=_delete_expired,
)
