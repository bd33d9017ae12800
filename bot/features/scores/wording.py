"""Scores in plain text, for chat and for the web board."""

from bot.features.play.rules.view import Figure
from bot.features.scores.rules.spread import LAST_BAND, Spread
from bot.features.scores.rules.streaks import Streak
from bot.locales import _, ngettext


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
        "{n} freeze, which saves it if you miss a day",
        "{n} freezes, each of which saves it if you miss a day",
        count,
    )
