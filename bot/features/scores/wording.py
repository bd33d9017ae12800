"""Scores in plain text, for chat and for the web board."""

from bot.locales import _


def ban_notice() -> str:
    return _("An admin has taken you off this server's leaderboards. Your results are kept.")
