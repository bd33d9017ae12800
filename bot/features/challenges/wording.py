"""A challenge in plain text, for chat and for the web board."""

from bot.features.challenges.rules import ChallengeView
from bot.features.play.rules.game import Game, Status
from bot.features.play.wording import stars_suffix
from bot.locales import _, amounts, ngettext


def result(game: Game) -> str:
    if game.status is not Status.SOLVED:
        return _("gave up")
    facts = [amounts.steps(game.steps), *([amounts.hints(game.hints)] if game.hints else [])]
    return ", ".join(facts) + stars_suffix(game.has_star)


def finishers(view: ChallengeView) -> str:
    return ngettext("{n} player has finished", "{n} players have finished", len(view.entries))


def cost_of_giving_up() -> str:
    return _("You cannot try this challenge again.")


def why_unranked() -> str:
    return _("You chose this pair, so you are not in its standings.")
