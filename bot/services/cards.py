"""What the daily post says: the puzzle, who has finished it, and the recap of the day before."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial

from bot.core.calendar import Day
from bot.core.figures import RouteHunt, Spread, group_streak, route_hunt
from bot.core.game import Daily, Ladder
from bot.core.leaderboards import Period, month_key, period_keys
from bot.db.database import Database
from bot.db.session import Session
from bot.services.snapshots import Snapshots
from bot.storage import days, posts, results, totals, uptime

# The finishes of this long share one edit of the post.
COUNT_LAGS_BY = 5 * 60


@dataclass(frozen=True, slots=True)
class Leaders:
    names: list[str]
    points: int


@dataclass(frozen=True, slots=True)
class Recap:
    """It has a `hunt`, and may show the answer, only once the puzzle has closed."""

    daily: Daily
    spread: Spread
    winners: Leaders
    group_streak: int
    hunt: RouteHunt | None = None


@dataclass(frozen=True, slots=True)
class Crown:
    month: date
    winners: Leaders


@dataclass(frozen=True, slots=True)
class Card:
    """`final_at` is when the recap will be final, if it is not yet."""

    daily: Daily
    finished: int = 0
    recap: Recap | None = None
    crown: Crown | None = None
    final_at: int | None = None


def note_finish(db: Session, daily: Daily, now: int) -> None:
    posts.refresh_by(db, daily.server_id, daily.day.number, now + COUNT_LAGS_BY)


def finished_count(db: Session, daily: Daily) -> int:
    return totals.PointsTable(daily.server_id, period_keys(daily.day)[Period.TODAY]).size(db)


async def card_of(database: Database, snapshots: Snapshots, daily: Daily, now: int) -> Card:
    server_id, day = daily.server_id, daily.day
    is_final = now >= day.previous_closes_at
    final_at = None if is_final or day.number == 1 else day.previous_closes_at

    def gather(db: Session) -> tuple[Card, list[tuple[str, Ladder]]]:
        previous = days.daily(db, server_id, day.number - 1)
        recap = _recap(db, previous) if previous else None
        crown = _crown(db, server_id, day) if is_final else None
        at_par = results.ladders_at_par(db, previous) if previous and is_final else []
        return Card(daily, finished_count(db, daily), recap, crown, final_at), at_par

    card, at_par = await database.read(gather)
    if not ((recap := card.recap) and is_final):
        return card
    hunt = partial(route_hunt, recap.daily.puzzle, at_par)
    return replace(card, recap=replace(recap, hunt=await snapshots.use(recap.daily.word_set, hunt)))


def _recap(db: Session, daily: Daily) -> Recap:
    server_id, day = daily.server_id, daily.day
    solved = results.numbers_anyone_solved(db, server_id)
    return Recap(
        daily,
        Spread(results.over_par_on_day(db, server_id, day.number)),
        Leaders(*totals.leaders(db, server_id, period_keys(day)[Period.TODAY])),
        group_streak(day.number, solved, uptime.excused_numbers(db, server_id)),
    )


def _crown(db: Session, server_id: int, day: Day) -> Crown | None:
    first_of_month = day.date.replace(day=1)
    if not posts.is_first_since(db, server_id, day.number, first_of_month):
        return None
    last_month = first_of_month - timedelta(days=1)
    winners = Leaders(*totals.leaders(db, server_id, month_key(last_month)))
    return Crown(last_month, winners) if winners.names else None
