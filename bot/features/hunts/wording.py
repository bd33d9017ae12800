"""A hunt in plain text, for chat and for the web board."""

from bot.features.hunts.rules import Catch, Hunt
from bot.locales import N_, _, ngettext

_CATCHES = {
    Catch.NEW: N_("A new ladder!"),
    Catch.KNOWN: N_("You had that one already"),
    Catch.SHOWN: N_("That is the ladder that you were shown"),
    Catch.OVER_PAR: N_("That one is over par"),
}


def verdict(hunt: Hunt) -> str:
    return _(_CATCHES[hunt.catch]) if hunt.catch else _("Your hunt is over")


def progress(hunt: Hunt) -> str:
    if hunt.shown and hunt.total == 1:
        return _("You were shown the only ladder at par.")
    if hunt.shown:
        return ngettext(
            "You have found {found:,} of {n} ladder at par, and were shown one.",
            "You have found {found:,} of the {n} ladders at par, and were shown one.",
            hunt.total,
            found=len(hunt.found),
        )
    if len(hunt.found) >= hunt.total:
        return ngettext(
            "You have the only ladder at par.", "You have all {n} ladders at par!", hunt.total
        )
    return ngettext(
        "You have {found:,} of {n} ladder at par.",
        "You have {found:,} of the {n} ladders at par.",
        hunt.total,
        found=len(hunt.found),
    )


def prospects(hunt: Hunt) -> str:
    """Most ladders at par need a rare word, so this gives a goal that can be reached."""
    if not hunt.is_on:
        return ""
    if not hunt.everyday_left:
        return _("The rest need a rare word.")
    return ngettext(
        "{n} more has only everyday words.",
        "{n} more have only everyday words.",
        hunt.everyday_left,
    )
