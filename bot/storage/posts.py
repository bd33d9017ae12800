"""The daily posts that were made, and when each server's next one is due."""

from bot.storage.database import Session


async def due_servers(db: Session, now: int) -> list[int]:
    return await db.column(
        """SELECT server_id FROM servers
           WHERE next_post_at <= :now AND posting AND channel_id IS NOT NULL""",
        now=now,
    )


async def channels(db: Session, server_id: int, number: int) -> list[int]:
    """Where this day's puzzle has been posted."""
    return await db.column(
        "SELECT channel_id FROM posts WHERE server_id = :server_id AND number = :number",
        server_id=server_id,
        number=number,
    )


async def record(
    db: Session, server_id: int, number: int, channel_id: int, message_id: int
) -> None:
    await db.run(
        """INSERT INTO posts (server_id, number, channel_id, message_id)
           VALUES (:server_id, :number, :channel_id, :message_id)""",
        server_id=server_id,
        number=number,
        channel_id=channel_id,
        message_id=message_id,
    )


async def plan_next(
    db: Session, server_id: int, at: int, problem: str | None = None, failures: int = 0
) -> None:
    await db.run(
        """UPDATE servers SET next_post_at = :at, post_problem = :problem, post_failures = :failures
           WHERE server_id = :server_id""",
        server_id=server_id,
        at=at,
        problem=problem,
        failures=failures,
    )


async def last_attempt(db: Session, server_id: int) -> tuple[str | None, int]:
    """What went wrong with it, if anything, and how many attempts in a row have failed."""
    row = await db.row(
        "SELECT post_problem, post_failures FROM servers WHERE server_id = :server_id",
        server_id=server_id,
    )
    return (row["post_problem"], row["post_failures"]) if row else (None, 0)
