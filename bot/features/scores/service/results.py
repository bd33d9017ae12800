"""Recording results and keeping streaks, inside the caller's transaction."""

from collections.abc import Iterable

from bot.db.session import Session
from bot.features.play.rules.game import Game
from bot.features.scores.rules.streaks import Streak, streak_of
from bot.features.scores.store import results, streaks
from bot.features.servers.rules.calendar import Day
from bot.features.servers.store import uptime


def record_result(db: Session, game: Game, now: int) -> None:
    if daily := game.ranked_in:
        results.record(db, daily, game, now)
        recount_streaks(db, daily.server_id, [game.user_id], now)


def recount_streaks(db: Session, server_id: int, user_ids: Iterable[int], now: int) -> None:
    """Recounts from the whole history, as yesterday's puzzle can be solved after today's."""
    excused = uptime.excused_numbers(db, server_id, now)
    for user_id in user_ids:
        solved, given_up = results.solved_and_unsolved(db, server_id, user_id)
        streaks.save(db, server_id, user_id, streak_of(solved, excused, given_up))


def current_streak(
    db: Session, server_id: int, user_id: int, today: Day | None, now: int
) -> Streak:
    stored = streaks.load(db, server_id, user_id)
    if today is None:
        return stored
    return stored.current(today.last_closed(now), uptime.excused_numbers(db, server_id, now))
