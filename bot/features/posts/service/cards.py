"""Gathering what a day's card says."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from bot.db.session import Session
from bot.features.crowd.service import CrowdService
from bot.features.hunts.store import routes_hunted
from bot.features.play.rules.game import Daily, Ladder
from bot.features.play.service.puzzles import PuzzleService
from bot.features.play.service.snapshots import Snapshots
from bot.features.play.store import dailies
from bot.features.posts import store
from bot.features.posts.rules import (
    IS_ROLE_OPEN,
    PINGED_ROLE,
    POST_CHANNEL,
    Card,
    Leaders,
    MonthWinners,
    Recap,
    routes_found,
    server_streak,
)
from bot.features.scores.rules.leaderboards import Period, month_key, period_keys
from bot.features.scores.rules.spread import Spread
from bot.features.scores.store import results, totals
from bot.features.servers.rules.calendar import Day
from bot.features.servers.store import servers, uptime
from bot.features.words.store import blocked_words
from bot.runtime.context import Runtime


class CardService:
    def __init__(
        self, runtime: Runtime, puzzles: PuzzleService, snapshots: Snapshots, crowds: CrowdService
    ) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._puzzles = puzzles
        self._snapshots = snapshots
        self._crowds = crowds

    async def todays(self, server_id: int) -> Card:
        """Returns today's card without the recap, which only the daily post has."""
        daily = await self._puzzles.today(server_id)
        return await self._database.read(partial(_card, daily))

    async def with_recap(self, daily: Daily) -> Card:
        server_id, day, now = daily.server_id, daily.day, self._clock()
        is_final = now >= day.previous_closes_at
        final_at = None if is_final or day.number == 1 else day.previous_closes_at

        def gather(db: Session) -> tuple[Card, list[tuple[str, Ladder]], frozenset[str]]:
            previous = dailies.daily(db, server_id, day.number - 1)
            recap = _recap(db, previous, now) if previous else None
            month_winners = _last_months_winners(db, server_id, day) if is_final else None
            card = replace(_card(daily, db), recap=recap, month_winners=month_winners)
            if not (previous and is_final):
                return card, [], frozenset()
            at_par = results.ladders_at_par(db, previous) + routes_hunted(db, previous)
            return card, at_par, blocked_words(db, server_id, previous.puzzle)

        # In a large server this reads many rows, so it has a connection of its own.
        card, at_par, blocked = await self._database.long_read(gather)
        card = replace(card, final_at=final_at, is_closed=now >= day.closes_at)
        if not ((recap := card.recap) and is_final):
            return card
        count_routes = partial(routes_found, recap.daily, at_par, blocked)
        routes = await self._snapshots.use(recap.daily, count_routes)
        crowd = await self._crowds.of_closed(recap.daily, blocked)
        return replace(card, recap=replace(recap, routes=routes, crowd=crowd))


def _card(daily: Daily, db: Session) -> Card:
    finished = totals.PointsTable(daily.server_id, period_keys(daily.day)[Period.TODAY]).size(db)
    settings = servers.settings(db, daily.server_id)
    open_role_id = settings[PINGED_ROLE] if settings[IS_ROLE_OPEN] else None
    return Card(daily, finished, open_role_id=open_role_id, channel_id=settings[POST_CHANNEL])


def _recap(db: Session, daily: Daily, now: int) -> Recap:
    server_id, day = daily.server_id, daily.day
    solved = results.numbers_anyone_solved(db, server_id)
    return Recap(
        daily,
        Spread(results.over_par_on_day(db, server_id, day.number)),
        Leaders(*totals.DayTable(server_id, day).leaders(db)),
        server_streak(day.number, solved, uptime.excused_numbers(db, server_id, now)),
    )


def _last_months_winners(db: Session, server_id: int, day: Day) -> MonthWinners | None:
    """Returns last month's winners if this is the month's first post, and otherwise None."""
    first_of_month = day.date.replace(day=1)
    if not store.is_first_since(db, server_id, day.number, first_of_month):
        return None
    last_month = first_of_month - timedelta(days=1)
    winners = Leaders(*totals.leaders(db, server_id, month_key(last_month)))
    return MonthWinners(last_month, winners) if winners.names else None
