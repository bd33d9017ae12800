"""Scores in plain text, for chat and for the web board."""

from bot.features.play.rules.view import Figure
from bot.features.play.wording import daily_name, stars_suffix
from bot.features.scores.rules.leaderboards import Period, Standing
from bot.features.scores.rules.spread import LAST_BAND, Spread
from bot.features.scores.rules.streaks import SOLVES_PER_FREEZE, Streak
from bot.features.scores.service.standings import Leaderboard, PlayerStats
from bot.features.servers.rules.calendar import Day
from bot.locales import _, amounts, ngettext
from bot.locales.dates import month_and_year


def ban_notice() -> str:
    return _("An admin has taken you off this server's leaderboards. Your results are kept.")


def spread_line(spread: Spread) -> str:
    return " · ".join(_band_count(band, count) for band, count in spread.bands().items() if count)


def _band_count(band: int | None, count: int) -> str:
    if band is None:
        return ngettext("{n} gave up", "{n} gave up", count)
    if band == 0:
        return _("{count:,} at par", count=count)
    if band == LAST_BAND:
        return _("{count:,} at par + {over} or more", count=count, over=band)
    return _("{count:,} at par + {over}", count=count, over=band)


def band_label(band: int | None) -> str:
    if band is None:
        return _("gave up")
    if band == LAST_BAND:
        return _("+{over} or more", over=band)
    return f"+{band}" if band else _("par")


def streak_figure(streak: Streak) -> Figure:
    sentence = _("Streak: {length}", length=streak.length) if streak.length else ""
    if sentence and streak.freezes:
        sentence += f" · {_freezes(streak.freezes)}"
    return Figure(streak.length, ngettext("day streak", "day streak", streak.length), sentence)


def _freezes(count: int) -> str:
    return ngettext(
        "{n} freeze, which saves your streak if you miss a day",
        "{n} freezes, each of which saves your streak if you miss a day",
        count,
    )


def result_lines(stats: PlayerStats) -> list[str]:
    spread = stats.spread
    lines = [_("Played {played:,} · solved {solved:,}", played=spread.played, solved=spread.solved)]
    if spread.solved:
        share, mean = spread.share_at_par, spread.mean_over_par
        lines.append(
            _("At par {share:.0%} · {mean:.1f} over par on average", share=share, mean=mean)
        )
    stars = ngettext(
        "⭐ {n} clean solve: at par, with no hint and no undo",
        "⭐ {n} clean solves: at par, with no hint and no undo",
        stats.stars,
    )
    return [*lines, stars]


def streak_lines(streak: Streak) -> tuple[str, str]:
    """Its figures, and the rule of freezes."""
    figures = _(
        "Streak {length:,} · best {best:,} · freezes {freezes}",
        length=streak.length,
        best=streak.best,
        freezes=streak.freezes,
    )
    rule = _(
        "A freeze saves your streak if you miss a day. "
        "You earn one for every {solves} solves in a row.",
        solves=SOLVES_PER_FREEZE,
    )
    return figures, rule


def score_text(period: Period, row: Standing) -> str:
    amount = amounts.days if period is Period.STREAK else amounts.short_points
    return amount(row.score) + stars_suffix(row.stars)


def tie_lines(board: Leaderboard) -> list[str]:
    return [
        ngettext("{n} player has place {rank:,}", "{n} players share place {rank:,}", n, rank=rank)
        for rank, n in board.ties.items()
    ]


def board_footer(board: Leaderboard) -> str:
    facts = [ngettext("{n} player", "{n} players", board.players)]
    if board.pages > 1:
        facts.append(_("page {page:,} of {pages:,}", page=board.page + 1, pages=board.pages))
    return " · ".join(facts)


def period_labels() -> dict[Period, str]:
    return {
        Period.TODAY: _("Today"),
        Period.WEEK: _("Week"),
        Period.MONTH: _("Month"),
        Period.ALL: _("All time"),
        Period.STREAK: _("Streaks"),
    }


def period_name(period: Period, today: Day | None) -> str:
    match period:
        case Period.TODAY:
            return daily_name(today.number) if today else _("today")
        case Period.WEEK:
            return _("this week")
        case Period.MONTH:
            return month_and_year(today.date) if today else _("this month")
        case Period.ALL:
            return _("all time")
        case Period.STREAK:
            return _("streaks")
