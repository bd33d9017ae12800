"""Challenges, and this feature's part in exporting and deleting data."""

from collections.abc import Iterator
from dataclasses import replace

from bot.db.session import Row, Session
from bot.features.challenges.rules import CHALLENGE, KEPT_FOR, Challenge
from bot.features.contests.store import deadlines, standings
from bot.features.contests.store.deletion import deletion
from bot.features.play.store.deletion import delete_games_of, delete_puzzle
from bot.features.play.store.puzzles import puzzle_from
from bot.features.servers.rules.members import Player
from bot.runtime import jobs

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


def set_message(db: Session, challenge_id: int, message_id: int) -> None:
    sql = "UPDATE challenges SET message_id = :message_id WHERE challenge_id = :id"
    db.run(sql, id=challenge_id, message_id=message_id)


def count_set_by(db: Session, author_id: int) -> int:
    return int(db.value("SELECT COUNT(*) FROM challenges WHERE author_id = :id", id=author_id))


def close(db: Session, challenge: Challenge, now: int) -> None:
    if challenge.is_open(now):
        sql = "UPDATE challenges SET closes_at = :now WHERE challenge_id = :id"
        db.run(sql, id=challenge.id, now=now)
        deadlines.close_early(db, replace(challenge, closes_at=now), now)


def remove(db: Session, challenge_id: int) -> Iterator[None]:
    if (challenge := load(db, challenge_id)) is None:
        return
    yield from delete_games_of(db, challenge.puzzle_id)
    yield from standings.remove_all(db, challenge.puzzle_id)
    jobs.cancel(db, deadlines.card_job(CHALLENGE), challenge.server_id, challenge_id)
    db.run("DELETE FROM challenges WHERE challenge_id = :id", id=challenge_id)
    yield from delete_puzzle(db, challenge.puzzle_id)


def _remove_player(db: Session, challenge_id: int, user_id: int, now: int) -> None:
    if challenge := load(db, challenge_id):
        standings.remove(db, challenge.puzzle_id, user_id)
        deadlines.update_card(db, challenge, at=now)
    sql = "UPDATE challenges SET author_id = NULL WHERE challenge_id = :id AND author_id = :user_id"
    db.run(sql, id=challenge_id, user_id=user_id)


_IDS = "SELECT server_id, challenge_id FROM challenges"
STORED_DATA = replace(
    deletion(
        all_ids=_IDS,
        ids_of_user=f"""{_IDS} WHERE author_id = :user_id UNION ALL
                        {_IDS} JOIN contest_entries USING (puzzle_id) WHERE user_id = :user_id""",
        kept_for=KEPT_FOR,
        remove=remove,
        remove_player=_remove_player,
    ),
    tables=("challenges",),
    exports={
        "challenges": """SELECT server_id, channel_id, start_word, end_word, closes_at
                         FROM challenges JOIN puzzles USING (puzzle_id)
                         WHERE author_id = :user_id""",
    },
)
