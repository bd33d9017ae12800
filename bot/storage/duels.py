"""Duels."""

from dataclasses import asdict
from typing import NamedTuple

from bot.core.duel import Duel, DuelStatus
from bot.storage.conditions import IN_OWN_DUEL
from bot.storage.session import Row, Session

_SELECT = """SELECT duel_id AS id, server_id, channel_id, challenger_id, opponent_id, status,
                    challenged_at, lapses_at, puzzle_id, winner_id FROM duels"""


class DuelRecord(NamedTuple):
    won: int
    drawn: int
    lost: int


def _duel_from(row: Row) -> Duel:
    return Duel(**{**row, "status": DuelStatus(row["status"])})


async def load(db: Session, duel_id: int) -> Duel | None:
    row = await db.row(f"{_SELECT} WHERE duel_id = :duel_id", duel_id=duel_id)
    return _duel_from(row) if row else None


async def of_puzzle(db: Session, puzzle_id: int) -> Duel:
    [row] = await db.rows(f"{_SELECT} WHERE puzzle_id = :puzzle_id", puzzle_id=puzzle_id)
    return _duel_from(row)


async def recent(db: Session, user_id: int, now: int) -> list[Duel]:
    """A user's duels whose day has not run out, whatever came of them."""
    sql = f"{_SELECT} WHERE {IN_OWN_DUEL} AND lapses_at > :now"
    return [_duel_from(row) for row in await db.rows(sql, user_id=user_id, now=now)]


async def active_in(db: Session, server_id: int | None, now: int) -> list[Duel]:
    sql = f"{_SELECT} WHERE server_id = :server_id AND lapses_at > :now AND status = 'active'"
    return [_duel_from(row) for row in await db.rows(sql, server_id=server_id, now=now)]


async def remove_pending(db: Session, duel_id: int) -> None:
    await db.run("DELETE FROM duels WHERE duel_id = :id AND status = 'pending'", id=duel_id)


async def add(db: Session, duel: Duel) -> int:
    """Returns its ID."""
    return int(
        await db.value(
            """INSERT INTO duels (server_id, channel_id, challenger_id, opponent_id, status,
                                  challenged_at, lapses_at)
               VALUES (:server_id, :channel_id, :challenger_id, :opponent_id, :status,
                       :challenged_at, :lapses_at)
               RETURNING duel_id""",
            **asdict(duel),
        )
    )


async def save(db: Session, duel: Duel) -> None:
    await db.run(
        """UPDATE duels SET status = :status, lapses_at = :lapses_at, puzzle_id = :puzzle_id,
               winner_id = :winner_id
           WHERE duel_id = :id""",
        **asdict(duel),
    )


async def plan_announcement(db: Session, duel_id: int, at: int | None) -> None:
    await db.run("UPDATE duels SET announce_at = :at WHERE duel_id = :id", id=duel_id, at=at)


async def claim_announcements(db: Session, now: int, retry_at: int) -> list[int]:
    return await db.column(
        "UPDATE duels SET announce_at = :retry_at WHERE announce_at <= :now RETURNING duel_id",
        now=now,
        retry_at=retry_at,
    )


async def record(db: Session, server_id: int, user_id: int) -> DuelRecord:
    winners = await db.column(
        f"""SELECT winner_id FROM duels
            WHERE {IN_OWN_DUEL} AND server_id = :server_id AND status = 'done'""",
        server_id=server_id,
        user_id=user_id,
    )
    won, drawn = winners.count(user_id), winners.count(None)
    return DuelRecord(won, drawn, len(winners) - won - drawn)
