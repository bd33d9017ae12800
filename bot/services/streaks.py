"""Keeping streaks, inside the caller's transaction."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.calendar import Day
from bot.core.scoring import Streak, streak_of
from bot.services.series import catch_up
from bot.storage import players, results, uptime
from bot.storage.session import Session


@dataclass(frozen=True, slots=True)
class Attendance:
    """What a server's players may have missed since their streaks were stored."""

    last_closed: int
    excused: set[int]
    given_up: dict[int, list[int]]

    def current(self, user_id: int, streak: Streak) -> Streak:
        return streak.current(self.last_closed, self.given_up.get(user_id, ()), self.excused)


async def attendance(db: Session, server_id: int, today: Day, now: int) -> Attendance:
    last_closed = today.last_closed(now)
    return Attendance(
        last_closed,
        await uptime.excused_numbers(db, server_id),
        await results.given_up_after(db, server_id, last_closed),
    )


async def current(db: Session, server_id: int, user_id: int, now: int) -> Streak:
    today = await catch_up(db, server_id, now)
    stored = await players.streak(db, server_id, user_id)
    return (
        (await attendance(db, server_id, today, now)).current(user_id, stored) if today else stored
    )


async def recount(db: Session, server_id: int, user_ids: Iterable[int], now: int) -> None:
    """From the whole history, because yesterday's puzzle can be solved after today's."""
    await uptime.beat(db, now)  # An outage that has only just ended must count too.
    excused = await uptime.excused_numbers(db, server_id)
    for user_id in user_ids:
        solved = await results.solved_numbers(db, server_id, user_id)
        await players.save_streak(db, server_id, user_id, streak_of(solved, excused))
