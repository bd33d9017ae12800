"""Scores in plain text, for chat and for the web board."""

from bot.features.scores.rules.spread import LAST_BAND, Spread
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
