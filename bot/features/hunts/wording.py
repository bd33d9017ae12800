"""A hunt in plain text, for chat and for the web board."""

from bot.features.hunts.rules import Hunt, Outcome, Progress
from bot.locales import N_, _, ngettext

_VERDICTS = {
    Outcome.NEW: N_("A new ladder!"),
    Outcome.LAST_OF_GOAL: N_("🏆 Hunt complete!"),
    Outcome.BONUS: N_("A bonus ladder!"),
    Outcome.KNOWN: N_("You already found that one"),
    Outcome.SHOWN: N_("That is the ladder that you were shown"),
    Outcome.OVER_PAR: N_("That ladder is longer than par"),
}


def verdict(hunt: Hunt) -> str:
    return _(_VERDICTS[hunt.outcome]) if hunt.outcome else _("Your hunt is over")


def progress(hunt: Hunt) -> str:
    goal = hunt.goal
    if not goal.total:
        return _("Every ladder at par needs a rare word.")
    if goal.shown and goal.total == 1:
        return _("Only one ladder at par uses just everyday words, and you were shown it.")
    if goal.shown:
        return ngettext(
            "You have found {found:,} of {n} ladder at par with everyday words. I showed you one.",
            "You have found {found:,} of the {n} ladders at par with everyday words. "
            "I showed you one.",
            goal.total,
            found=goal.found,
        )
    if not goal.left:
        return ngettext(
            "You have found the only ladder at par with everyday words.",
            "You have found all {n} ladders at par with everyday words!",
            goal.total,
        )
    return ngettext(
        "You have found {found:,} of {n} ladder at par with everyday words.",
        "You have found {found:,} of the {n} ladders at par with everyday words.",
        goal.total,
        found=goal.found,
    )


def bonus_line(goal: Progress, bonus: Progress) -> str:
    """Mentions the bonus only once some of it is found, or there is nothing else to find."""
    if not bonus.found and (goal.left or not bonus.total):
        return ""
    return ngettext(
        "Bonus: {found:,} of {n} ladder with a rare word.",
        "Bonus: {found:,} of the {n} ladders with a rare word.",
        bonus.total,
        found=bonus.found,
    )
