"""Duels."""

from dataclasses import asdict
from typing import NamedTuple

from bot.core.duel import Duel, DuelStatus
from bot.db.session import Row, Session
from bot.storage.conditions import IN_OWN_DUEL

_SELECT = """SELECT duel_id AS id, server_id, channel_id, challenger_id, opponent_id, status,
                    challenged_at, lapses_at, puzzle_id, winner_id FROM duels"""


class DuelRecord(NamedTuple):
    won: int
    drawn: int
    lost: int


def _duel_from(row: Row) -> Duel:
    return Duel(**{**row, "status": DuelStatus(row["status"])})


def load(db: Session, duel_id: int) -> Duel | None:
    row = db.row(f"{_SELECT} WHERE duel_id = :duel_id", duel_id=duel_id)
    return _duel_from(row) if row else None


def of_puzzle(db: Session, puzzle_id: int) -> Duel:
    [row] = db.rows(f"{_SELECT} WHERE puzzle_id = :puzzle_id", puzzle_id=puzzle_id)
    return _duel_from(row)


def recent(db: Session, user_id: int, now: int) -> list[Duel]:
    """A user's duels whose day has not run out, whatever came of them."""
    sql = f"{_SELECT} WHERE {IN_OWN_DUEL} AND lapses_at > :now"
    return [_duel_from(row) for row in db.rows(sql, user_id=user_id, now=now)]


def active_in(db: Session, server_id: int | None, now: int) -> list[Duel]:
    sql = f"{_SELECT} WHERE server_id = :server_id AND lapses_at > :now AND status = 'active'"
    return [_duel_from(row) for row in db.rows(sql, server_id=server_id, now=now)]


def remove_pending(db: Session, duel_id: int) -> None:
    db.run("DELETE FROM duels WHERE duel_id = :id AND status = 'pending'", id=duel_id)


def add(db: Session, duel: Duel) -> int:
    """Returns its ID."""
    return int(
        db.value(
            """INSERT INTO duels (server_id, channel_id, challenger_id, opponent_id, status,
                                  challenged_at, lapses_at)
               VALUES (:server_id, :channel_id, :challenger_id, :opponent_id, :status,
                       :challenged_at, :lapses_at)
               RETURNING duel_id""",
            **asdict(duel),
        )
    )


def save(db: Session, duel: Duel) -> None:
    db.run(
        """UPDATE duels SET status = :status, lapses_at = :lapses_at, puzzle_id = :puzzle_id,
               winner_id = :winner_id
           WHERE duel_id = :id""",
        **asdict(duel),
    )


def plan_announcement(db: Session, duel_id: int, at: int | None) -> None:
    db.run("UPDATE duels SET announce_at = :at WHERE duel_id = :id", id=duel_id, at=at)


def claim_announcements(db: Session, now: int, retry_at: int) -> list[int]:
    """The IDs of the duels that are due. They come due again at `retry_at`."""
    sql = "UPDATE duels SET announce_at = :at WHERE announce_at <= :now RETURNING duel_id"
    return db.column(sql, now=now, at=retry_at)


def record(db: Session, server_id: int, user_id: int) -> DuelRecord:
    winners = db.column(
        f"""SELECT winner_id FROM duels
            WHERE {IN_OWN_DUEL} AND server_id = :server_id AND status = 'done'""",
        server_id=server_id,
        user_id=user_id,
    )
    won, drawn = winners.count(user_id), winners.count(None)
    return DuelRecord(won, drawn, len(winners) - won - drawn)
