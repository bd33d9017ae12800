"""Players' names and streaks."""

from dataclasses import asdict

from bot.core.game import Player
from bot.core.scoring import Streak
from bot.storage.session import Row, Session


async def remember(db: Session, player: Player, now: int) -> None:
    await db.run(
        """INSERT INTO players (server_id, user_id, name, seen_at)
           VALUES (:server_id, :user_id, :name, :now)
           ON CONFLICT (server_id, user_id) DO UPDATE SET name = :name, seen_at = :now""",
        **asdict(player),
        now=now,
    )


async def name(db: Session, server_id: int, user_id: int) -> str:
    return str(
        await db.value(
            "SELECT name FROM players WHERE server_id = :server_id AND user_id = :user_id",
            server_id=server_id,
            user_id=user_id,
        )
    )


async def streak(db: Session, server_id: int, user_id: int) -> Streak:
    row = await db.row(
        "SELECT * FROM players WHERE server_id = :server_id AND user_id = :user_id",
        server_id=server_id,
        user_id=user_id,
    )
    return streak_from(row) if row else Streak()


async def save_streak(db: Session, server_id: int, user_id: int, streak: Streak) -> None:
    await db.run(
        """UPDATE players SET
               streak = :length, best_streak = :best, freezes = :freezes, last_solved = :last_solved
           WHERE server_id = :server_id AND user_id = :user_id""",
        **asdict(streak),
        server_id=server_id,
        user_id=user_id,
    )


async def solvers_since(db: Session, server_id: int, number: int) -> list[Row]:
    return await db.rows(
        """SELECT * FROM players
           WHERE server_id = :server_id AND last_solved >= :number AND streak > 0""",
        server_id=server_id,
        number=number,
    )


def streak_from(row: Row) -> Streak:
    return Streak(row["streak"], row["best_streak"], row["freezes"], row["last_solved"])
