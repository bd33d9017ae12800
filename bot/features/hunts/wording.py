"""A hunt in plain text, for chat and for the web board."""

from bot.features.hunts.rules import Catch, Hunt, Progress
from bot.locales import N_, _, ngettext

_CATCHES = {
    Catch.NEW: N_("A new ladder!"),
    Catch.LAST_OF_GOAL: N_("🏆 Hunt complete!"),
    Catch.BONUS: N_("A bonus ladder!"),
    Catch.KNOWN: N_("You had that one already"),
    Catch.SHOWN: N_("That is the ladder that you were shown"),
    Catch.OVER_PAR: N_("That one is over par"),
}


def verdict(hunt: Hunt) -> str:
    return _(_CATCHES[hunt.catch]) if hunt.catch else _("Your hunt is over")


def progress(hunt: Hunt) -> str:
    goal = hunt.goal
    if not goal.total:
        return _("Every ladder at par needs a rare word.")
    if goal.shown and goal.total == 1:
        return _("You were shown the only everyday ladder at par.")
    if goal.shown:
        return ngettext(
            "You have found {found:,} of {n} everyday ladder at par, and were shown one.",
            "You have found {found:,} of the {n} everyday ladders at par, and were shown one.",
            goal.total,
            found=goal.found,
        )
    if not goal.left:
        return ngettext(
            "You have the only everyday ladder at par.",
            "You have all {n} everyday ladders at par!",
            goal.total,
        )
    return ngettext(
        "You have {found:,} of {n} everyday ladder at par.",
        "You have {found:,} of the {n} everyday ladders at par.",
        goal.total,
        found=goal.found,
    )


def prospects(goal: Progress, bonus: Progress) -> str:
    """Mentions the bonus only once some of it is found, or there is nothing else to find."""
    if not bonus.found and (goal.left or not bonus.total):
        return ""
    return ngettext(
        "Bonus: {found:,} of {n} ladder with a rare word.",
        "Bonus: {found:,} of the {n} ladders with a rare word.",
        bonus.total,
        found=bonus.found,
    )
