"""A challenge in plain text, for chat and for the web board."""

from bot.features.challenges.rules import ChallengeView, Entry
from bot.features.play.wording import stars_suffix
from bot.locales import _, amounts, ngettext


def result(entry: Entry) -> str:
    if entry.steps is None:
        return _("gave up")
    facts = [amounts.steps(entry.steps), *([amounts.hints(entry.hints)] if entry.hints else [])]
    return ", ".join(facts) + stars_suffix(entry.has_star)


def finishers(view: ChallengeView) -> str:
    return ngettext("{n} player has finished", "{n} players have finished", view.finishers)


def cost_of_giving_up() -> str:
    return _("You cannot try this challenge again.")


def why_unranked() -> str:
    return _("You chose this pair, so you are not in its standings.")
