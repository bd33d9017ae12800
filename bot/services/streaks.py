"""Keeping streaks, inside the caller's transaction."""

from collections.abc import Iterable

from bot.core.calendar import Day
from bot.core.streaks import Streak, oldest_live_solves, streak_of
from bot.db.session import Session
from bot.storage import players, results, uptime


def current(db: Session, server_id: int, user_id: int, today: Day | None, now: int) -> Streak:
    stored = players.streak(db, server_id, user_id)
    if today is None:
        return stored
    return stored.current(today.last_closed(now), uptime.excused_numbers(db, server_id))


def live(db: Session, server_id: int, today: Day, now: int) -> players.LiveStreaks:
    last_closed, excused = today.last_closed(now), uptime.excused_numbers(db, server_id)
    still_open = {*range(last_closed + 1, today.number + 1)}
    oldest_solves = oldest_live_solves(last_closed, excused)
    return players.LiveStreaks(server_id, oldest_solves, still_open - excused)


def recount(db: Session, server_id: int, user_ids: Iterable[int], now: int) -> None:
    """From the whole history, because yesterday's puzzle can be solved after today's."""
    uptime.beat(db, now)  # An outage that has only just ended must count too.
    excused = uptime.excused_numbers(db, server_id)
    for user_id in user_ids:
        solved, given_up = results.solved_and_not(db, server_id, user_id)
        players.save_streak(db, server_id, user_id, streak_of(solved, excused, given_up))
