"""The web board's pages of scores. scripts/home/types.js describes the same shapes."""

from calendar import monthrange
from dataclasses import asdict
from datetime import date, timedelta
from typing import Annotated

from aiohttp import web
from babel.dates import get_day_names
from pydantic import Field

from bot.features.play.rules.modes import ARCHIVE, DAILY
from bot.features.play.rules.requests import GameRequest
from bot.features.play.rules.view import Table
from bot.features.play.service.modes import Modes
from bot.features.play.wording import daily_name
from bot.features.scores import wording
from bot.features.scores.rules.history import Month, Outcome, PastDay
from bot.features.scores.rules.leaderboards import Period
from bot.features.scores.service.standings import PAGE_SIZE, StandingsService
from bot.features.scores.view import table_rows
from bot.features.servers.rules.members import Player
from bot.features.webboard.rules import AccessError, AccessFault
from bot.features.webboard.web.access import Authenticator, token_of
from bot.features.webboard.web.views import Json
from bot.features.webboard.web.wording import PlainText
from bot.locales import N_, _, amounts, language
from bot.locales.dates import month_and_year, short_date
from bot.runtime.clock import Clock
from bot.web.exchange import Body, answer, read_body
from bot.web.site import Site

_OUTCOMES = {
    Outcome.AT_PAR: N_("Solved at par"),
    Outcome.SOLVED: N_("Solved over par"),
    Outcome.GAVE_UP: N_("You gave up"),
    Outcome.SOLVED_LATER: N_("Solved later"),
    Outcome.NOT_PLAYED: N_("Not played"),
}


class WantedPage(Body):
    period: Period = Period.WEEK
    page: Annotated[int, Field(ge=0, lt=10**6)] = 0


class WantedMonth(Body):
    month: date | None = None


class ScoreRoutes:
    def __init__(
        self,
        site: Site,
        auth: Authenticator,
        standings: StandingsService,
        modes: Modes,
        clock: Clock,
    ) -> None:
        self._auth = auth
        self._standings = standings
        self._modes = modes
        self._clock = clock
        site.app.add_routes(
            [
                web.get("/api/stats", self._stats),
                web.post("/api/leaderboard", self._leaderboard),
                web.post("/api/calendar", self._calendar),
            ]
        )

    async def _stats(self, request: web.Request) -> web.Response:
        player = await self._enter(request, "stats")
        who = player.server_id, player.user_id
        stats = await self._standings.stats(*who)
        others = [await mode.stats_line(*who) for mode in self._modes.values()]
        streak, bands = wording.streak_figure(stats.streak), stats.spread.bands()
        results = [_("No daily puzzles finished here yet.")]
        if stats.spread.played:
            results = wording.result_lines(stats)
        return answer(
            {
                "figures": [
                    {"value": streak.value, "label": streak.label},
                    {"value": stats.streak.best, "label": _("best streak")},
                    {"value": stats.spread.played, "label": _("played")},
                ],
                "chart_title": _("Steps against par"),
                "bars": [{"label": wording.band_label(b), "count": n} for b, n in bands.items()],
                "results": results,
                "streak": wording.streak_lines(stats.streak),
                "others": [line for line in others if line],
            }
        )

    async def _leaderboard(self, request: web.Request) -> web.Response:
        player = await self._enter(request, "leaderboard")
        wanted = await read_body(request, WantedPage)
        board = await self._standings.page(
            player.server_id, player.user_id, wanted.period, wanted.page
        )
        footer = " · ".join([*wording.tie_lines(board), wording.board_footer(board)])
        rows = table_rows(board, PAGE_SIZE, PlainText(self._clock()))
        periods = wording.period_labels().items()
        return answer(
            {
                "periods": [{"period": each.value, "label": label} for each, label in periods],
                "period": board.period.value,
                "table": Table(wording.period_name(board.period, board.today), rows, footer),
                "page": board.page,
                "pages": board.pages,
                "chart_title": _("Players by points"),
                "bars": [
                    {"label": amounts.short_points(score), "count": players}
                    for score, players in board.scores.items()
                ],
            }
        )

    async def _calendar(self, request: web.Request) -> web.Response:
        player = await self._enter(request, "calendar")
        wanted = await read_body(request, WantedMonth)
        month = await self._standings.month(player.server_id, player.user_id, wanted.month)
        return answer({"month": month and _month_view(month)})

    async def _enter(self, request: web.Request, action: str) -> Player:
        if player := (await self._auth.enter(token_of(request), action)).player:
            return player
        raise AccessError(AccessFault.NO_DAILY)


def _month_view(month: Month) -> Json:
    first = month.first
    weekday, length = monthrange(first.year, first.month)
    following = first + timedelta(days=length)
    weekdays = get_day_names("narrow", "stand-alone", language())
    return {
        "title": month_and_year(first),
        "earlier": first - timedelta(days=1) if month.earliest < first else None,
        "later": following if following <= month.today.date else None,
        "weekdays": [weekdays[number] for number in range(7)],
        "first_weekday": weekday,
        "length": length,
        "days": [_day_view(day, month) for day in month.days],
        "key": [{"outcome": each, "label": _(label)} for each, label in _OUTCOMES.items()],
    }


def _day_view(day: PastDay, month: Month) -> Json:
    """Yesterday's puzzle can be opened from the archive only once it has closed."""
    is_today, request = day.number == month.today.number, None
    if is_today:
        request = asdict(GameRequest(DAILY))
    elif day.number <= month.last_closed:
        request = asdict(GameRequest(ARCHIVE, number=day.number))
    facts = [short_date(day.date), daily_name(day.number), _(_OUTCOMES[day.outcome])]
    return {
        "day": day.date.day,
        "label": " · ".join(facts),
        "outcome": day.outcome,
        "is_today": is_today,
        "request": request,
    }
